import * as z from 'zod';

/** Hashes cost a token for every character or two, and Claude Code cuts a tool's result at 25,000 tokens. */
export const PAGE_CHARS = 30_000;

export const cursor = z.number().int().min(0).optional().describe('The `next` of the page before.');

export const sizeOf = (value: unknown): number => JSON.stringify(value).length + 1;

/** As many items as fit, and at least one. `next` is absent on the last page. */
export function pageOf<Item>(
  items: Item[],
  start = 0,
  size: (item: Item) => number = sizeOf,
): { items: Item[]; next?: number } {
  let room = PAGE_CHARS;
  const rest = items.slice(start);
  const cut = rest.findIndex((item, at) => {
    room -= size(item);
    return room < 0 && at > 0;
  });
  return cut === -1 ? { items: rest } : { items: rest.slice(0, cut), next: start + cut };
}
