import { homedir } from 'node:os';
import { stripVTControlCharacters, styleText } from 'node:util';
import { codeOf } from '../event/error.ts';
import { plain } from '../event/words.ts';

export type Style = Extract<Parameters<typeof styleText>[0], string>;

const colours = process.stdout.isTTY && process.stdout.hasColors();

/** Untrusted text goes through `plain` before it is styled or printed. */
export const styled = (style: Style, text: string): string => (colours ? styleText(style, text) : text);

const textOf = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

/** A reader such as `head` may leave early, which is no failure. */
export const readerLeft = (error: unknown): boolean => codeOf(error) === 'EPIPE';

export function print(...lines: string[]): void {
  process.stdout.write(textOf(lines));
}

/** For what must not mix with the answer on standard output. */
export function printAside(...lines: string[]): void {
  process.stderr.write(textOf(lines));
}

/** For a list, once all else is done: waits for a slow reader, and ends the command if the reader has left. */
export async function printAll(lines: string[]): Promise<void> {
  if (readerLeft(await new Promise((resolve) => process.stdout.write(textOf(lines), resolve)))) process.exit();
}

export const jsonLine = (value: unknown): string => plain(JSON.stringify(value));

export function printJson(value: unknown): void {
  print(jsonLine(value));
}

const widthOf = (cell: string): number => stripVTControlCharacters(cell).length;

/** Lines whose columns line up. */
export function columns(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, widthOf(cell));
  const padded = (cell: string, at: number): string => cell + ' '.repeat((widths[at] ?? 0) - widthOf(cell));
  return rows.map((row) => row.map(padded).join('  ').trimEnd());
}

export const table = (head: string[], rows: string[][]): string[] =>
  columns([head.map((title) => styled('dim', title.toUpperCase())), ...rows]);

/** `2027-01-31 14:05:09`, on this machine's clock. */
export function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(1)} s`;
  const minutes = Math.round(milliseconds / 60_000);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const shortPath = (path: string): string =>
  plain(`${path}/`.startsWith(`${homedir()}/`) ? `~${path.slice(homedir().length)}` : path);

export const shortSession = (session: string): string =>
  plain(/^[0-9a-f]{8}-/.test(session) ? session.slice(0, 8) : session);
