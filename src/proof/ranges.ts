import { asList, type JsonObject } from '../event/json.ts';

export const PRUNE_TYPE = 'prune';

/** A first and a last sequence number, both included. */
export type Range = [first: number, last: number];

/** Adds a number above all that the ranges hold. */
export function extend(ranges: Range[], seq: number): void {
  const last = ranges.at(-1);
  if (last?.[1] === seq - 1) last[1] = seq;
  else ranges.push([seq, seq]);
}

/** The records whose bodies this record says were erased. A `prune` reaches only backwards. */
export function erasedBy(body: JsonObject): Range[] {
  if (body.type !== PRUNE_TYPE || body.erased !== 'records') return [];
  const ranges = asList(body.ranges).map((range): Range => [Number(asList(range)[0]), Number(asList(range)[1])]);
  return ranges.filter(([first, last]) => first <= last && last < Number(body.seq));
}

/** The lowest number in `needed`, which is in order, that no range of `covering` holds. */
export function firstUncovered(needed: readonly Range[], covering: readonly Range[]): number | undefined {
  const sorted = covering.toSorted((a, b) => a[0] - b[0]);
  let [next, reach] = [0, -1];
  for (const [first, last] of needed) {
    for (let seq = first; seq <= last; seq = reach + 1) {
      for (let range = sorted[next]; range && range[0] <= seq; range = sorted[++next])
        reach = Math.max(reach, range[1]);
      if (reach < seq) return seq;
    }
  }
  return undefined;
}
