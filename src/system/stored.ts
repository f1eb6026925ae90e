import { GatelogError } from '../event/error.ts';
import { isObject } from '../event/json.ts';
import { ifPossible } from './attempt.ts';
import { MAX_TEXT_BYTES, readText, writeAtomically } from './files.ts';

const STORED_VERSION = 1;

/** Reads one of Gatelog's own small JSON files, as written by `writeStored`. Undefined if it does not exist. */
export function readStored<Value extends object>(path: string): Value | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  const stored: unknown = ifPossible(() => JSON.parse(text));
  if (isObject(stored) && stored.v === STORED_VERSION) return stored as Value;
  throw isObject(stored) && Number(stored.v) > STORED_VERSION
    ? new GatelogError('storage', `${path} was written by a newer Gatelog.`, 'Upgrade: npx gatelog@latest init')
    : new GatelogError('storage', `${path} is damaged.`, 'Restore it from a backup, or remove it.');
}

const storedText = (value: object): string => `${JSON.stringify({ v: STORED_VERSION, ...value }, null, 2)}\n`;

/** Whether `readStored` would take it back. */
export const isStorable = (value: object): boolean => Buffer.byteLength(storedText(value)) <= MAX_TEXT_BYTES;

export function writeStored(path: string, value: object): void {
  writeAtomically(path, storedText(value));
}
