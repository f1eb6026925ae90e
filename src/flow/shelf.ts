import type { State, StateReader } from '../session/state.ts';
import type { Source, SourceOrigin } from './source.ts';

const ROWS = 64;
const ROW_CHARS = 24_000;
const FULL = '\n!';
/** The row that holds all of a small shelf, and what stands in it once the shelf has outgrown it. */
const ONLY_ROW = '';
const ONLY_ROW_CHARS = 8000;
const SPREAD = 'spread';

/** More hashes than this fill every row, so nobody need gather more. */
export const SHELF_CAPACITY = 90_000;

type Row = [key: string, text: string, hashes: string[]];

/**
 * A session's set of keyed hashes, a line each. A large one is spread over a fixed number of rows of text, so that a
 * look-up reads one row, and adding any number of hashes writes each row at most once.
 */
export class Shelf {
  /** When a row is full it forgets its oldest, or it keeps them all, so that no flood can push one out. */
  constructor(
    private readonly kind: string,
    private readonly whenFull: 'forget' | 'keep',
  ) {}

  has(state: StateReader, hash: string): boolean {
    return this.rowsOf(state, [hash]).some(([, row]) => row.includes(`\n${hash} `));
  }

  /** The source that a hash was first added with. `full`: it may have been offered, and there was no room to say. */
  sourceOf(state: StateReader, hash: string): Source | 'full' | undefined {
    const row = this.rowsOf(state, [hash])[0]?.[1] ?? '';
    const at = row.indexOf(`\n${hash} `);
    if (at < 0) return row.endsWith(FULL) ? 'full' : undefined;
    const [, seq, origin, tool] =
      row
        .slice(at + 1, at + 200)
        .split('\n')[0]
        ?.split(' ') ?? [];
    return { seq: Number(seq), origin: origin as SourceOrigin, tool: tool || undefined };
  }

  add(state: State, hashes: string[], source?: Source): void {
    const note = source ? `${source.seq} ${source.origin} ${source.tool ?? ''}` : '';
    for (const [key, before, offered] of this.rowsOf(state, hashes)) {
      const lines = missingFrom(before, offered).map((hash) => `\n${hash} ${note}`);
      if (lines.length > 0) this.write(state, key, before + lines.join(''));
    }
  }

  /** Those of the hashes that are not here. */
  lacking(state: StateReader, hashes: string[]): string[] {
    return this.rowsOf(state, hashes).flatMap(([, row, asked]) => missingFrom(row, asked));
  }

  private rowsOf(state: StateReader, hashes: string[]): Row[] {
    if (hashes.length === 0) return [];
    const read = (key: string): string => state.get<string>(this.kind, key) ?? '';
    const [only, distinct] = [read(ONLY_ROW), [...new Set(hashes)]];
    if (only !== SPREAD) return [[ONLY_ROW, only, distinct]];
    return [...byRow(distinct)].map(([key, some]) => [key, read(key), some]);
  }

  private write(state: State, key: string, row: string): void {
    const spreads = key === ONLY_ROW && row.length > ONLY_ROW_CHARS;
    state.set(this.kind, key, spreads ? SPREAD : this.fitted(row));
    if (!spreads) return;
    for (const [each, lines] of byRow(row.split('\n').slice(1))) this.write(state, each, `\n${lines.join('\n')}`);
  }

  private fitted(row: string): string {
    if (row.length <= ROW_CHARS) return row;
    return this.whenFull === 'keep'
      ? row.slice(0, row.lastIndexOf('\n', ROW_CHARS)) + FULL
      : row.slice(row.indexOf('\n', row.length - ROW_CHARS));
  }
}

/** Takes hashes, or lines that start with one. */
function byRow(items: string[]): Map<string, string[]> {
  const rows = new Map<string, string[]>();
  for (const item of items) {
    const key = String((item.charCodeAt(0) * 31 + item.charCodeAt(1) * 7 + item.charCodeAt(2)) % ROWS);
    const row = rows.get(key);
    if (row) row.push(item);
    else rows.set(key, [item]);
  }
  return rows;
}

function missingFrom(row: string, hashes: string[]): string[] {
  if (row.endsWith(FULL)) return [];
  if (hashes.length < 64) return hashes.filter((hash) => !row.includes(`\n${hash} `));
  const held = new Set(row.match(/(?<=\n)\S+/g));
  return hashes.filter((hash) => !held.has(hash));
}
