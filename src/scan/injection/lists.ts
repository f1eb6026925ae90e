/** Many short lists in two arrays, which load much faster. List `n` runs from `starts[n]` up to `starts[n + 1]`. */
export type Lists = { starts: number[]; items: number[] };

export function packLists(lists: (number[] | undefined)[], count = lists.length): Lists {
  const packed: Lists = { starts: [0], items: [] };
  for (let list = 0; list < count; list++) packed.starts.push(packed.items.push(...(lists[list] ?? [])));
  return packed;
}

export function listHas({ starts, items }: Lists, list: number, item: number): boolean {
  for (let at = starts[list] as number; at < (starts[list + 1] as number); at++) if (items[at] === item) return true;
  return false;
}
