/** Many short lists in one array. It begins with offsets into itself: list `n` runs from `[n]` up to `[n + 1]`. */
export type Lists = Uint16Array;

export function packLists(lists: (number[] | undefined)[], count = lists.length): Lists {
  const starts = [count + 1];
  const items: number[] = [];
  for (let list = 0; list < count; list++) starts.push(count + 1 + items.push(...(lists[list] ?? [])));
  return packNumbers(starts.concat(items));
}

export function packNumbers(numbers: number[]): Uint16Array {
  if (numbers.some((number) => number > 0xffff)) throw new Error('The tables have outgrown 16 bits.');
  return Uint16Array.from(numbers);
}

export function listHas(lists: Lists, list: number, item: number): boolean {
  for (let at = lists[list] as number; at < (lists[list + 1] as number); at++) if (lists[at] === item) return true;
  return false;
}
