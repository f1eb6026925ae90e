import type { State, StateReader } from '../session/state.ts';
import type { Source, SourceOrigin } from './source.ts';

const ROWS = 64;
const ROW_CHARS = 24_000;
const FULL = '\n!';

/** More hashes than this fill every row, so nobody need gather more. */
export const SHELF_CAPACITY = 80_000;

const rowOf = (hash: string): string =>
  String((hash.charCodeAt(0) * 31 + hash.charCodeAt(1) * 7 + hash.charCodeAt(2)) % ROWS);

/**
 * A session's set of keyed hashes, each with the source that first gave it. They are spread over a fixed number of
 * rows of text, so that a look-up reads one row, and adding any number of them writes each row at most once.
 */
export class Shelf {
  /** When a row is full it forgets its oldest, or it keeps them all, so that no flood can push one out. */
  constructor(
    private readonly kind: string,
    private readonly whenFull: 'forget' | 'keep',
  ) {}

  /** `full`: it may have been offered, and there was no room to say. */
  find(state: StateReader, hash: string): Source | 'full' | undefined {
    const row = state.get<string>(this.kind, rowOf(hash)) ?? '';
    const at = row.indexOf(`\n${hash} `);
    if (at < 0) return row.endsWith(FULL) ? 'full' : undefined;
    const [, seq, origin, tool] =
      row
        .slice(at + 1, at + 200)
        .split('\n')[0]
        ?.split(' ') ?? [];
    return { seq: Number(seq), origin: origin as SourceOrigin, tool: tool || undefined };
  }

  add(state: State, hashes: Iterable<string>, { seq, origin, tool = '' }: Source): void {
    for (const [key, offered] of byRow(hashes)) {
      const before = state.get<string>(this.kind, key) ?? '';
      if (before.endsWith(FULL)) continue;
      const holds = membership(before, offered.length);
      let row = before;
      for (const hash of offered) if (!holds(hash)) row += `\n${hash} ${seq} ${origin} ${tool}`;
      if (row.length > ROW_CHARS) {
        const keep = this.whenFull === 'keep';
        row = keep
          ? row.slice(0, row.lastIndexOf('\n', ROW_CHARS)) + FULL
          : row.slice(row.indexOf('\n', row.length - ROW_CHARS));
      }
      if (row !== before) state.set(this.kind, key, row);
    }
  }

  /** Those of the hashes that are not here. */
  lacking(state: StateReader, hashes: Iterable<string>): string[] {
    return [...byRow(hashes)].flatMap(([key, asked]) => {
      const row = state.get<string>(this.kind, key) ?? '';
      const holds = membership(row, asked.length);
      return row.endsWith(FULL) ? [] : asked.filter((hash) => !holds(hash));
    });
  }
}

function byRow(hashes: Iterable<string>): Map<string, string[]> {
  const rows = new Map<string, string[]>();
  for (const hash of new Set(hashes)) {
    const row = rows.get(rowOf(hash));
    if (row) row.push(hash);
    else rows.set(rowOf(hash), [hash]);
  }
  return rows;
}

function membership(row: string, questions: number): (hash: string) => boolean {
  if (questions < 16) return (hash) => row.includes(`\n${hash} `);
  const held = new Set(row.match(/(?<=\n)\S+/g));
  return (hash) => held.has(hash);
}
