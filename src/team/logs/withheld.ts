// A device may send a record's hash alone, but only a sealed `prune` excuses that.
import { extend, type Range } from '../../proof/ranges.ts';
import type { Received } from './read-batch.ts';

/** Past this many, neighbours are joined, which can only ask more of a `prune`. */
const MAX_RANGES = 100_000;

/** `ranges` is in order. */
function without(ranges: Range[], erased: Range[]): Range[] {
  const sorted = erased.toSorted((a, b) => a[0] - b[0]);
  const left: Range[] = [];
  let [next, reach] = [0, -1];
  for (const [first, last] of ranges) {
    let from = Math.max(first, reach + 1);
    for (let cut = sorted[next]; cut && cut[0] <= last; cut = sorted[++next]) {
      if (cut[0] > from) left.push([from, cut[0] - 1]);
      reach = Math.max(reach, cut[1]);
      from = Math.max(from, reach + 1);
    }
    if (from <= last) left.push([from, last]);
  }
  return left;
}

/** The records whose missing bodies are still unexplained, after these, of which the first is number `from`. */
export function withheldAfter(earlier: Range[], from: number, records: Received[]): Range[] {
  const ranges = structuredClone(earlier);
  for (const [at, { body }] of records.entries()) if (!body) extend(ranges, from + at);
  const left = without(
    ranges,
    records.flatMap(({ erases = [] }) => erases),
  );
  const joined = left.splice(MAX_RANGES);
  return joined[0] ? [...left, [joined[0][0], (joined.at(-1) as Range)[1]]] : left;
}
