// Compares what was read with what a contract expects of it.
import { isObject, type Json, type JsonObject } from '../../event/json.ts';
import { clip } from '../../event/words.ts';
import { fill, type Values } from '../../policy/placeholders.ts';
import { ifPossible } from '../../system/attempt.ts';
import { type Sight, unmet } from './reader.ts';

const MAX_SHOWN = 100;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

export interface Content {
  contains?: string | string[];
  json?: JsonObject;
}

export const quoted = (value: Json): string => clip(JSON.stringify(value), MAX_SHOWN);

export const listOf = <Item>(given: Item | Item[]): Item[] => (Array.isArray(given) ? given : [given]);

/** Undefined if the text is not JSON. A long id stays text, since as a number it would equal its neighbours. */
export function parseJson(text: string): Json | undefined {
  const parsed: Json | undefined = ifPossible(() => JSON.parse(text));
  if (parsed === undefined || !/\d{16}/.test(text)) return parsed;
  return JSON.parse(text.replace(TOKEN, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token)));
}

/** A key with dots that the value lacks is a path. */
function memberOf(value: Json | undefined, key: string): Json | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (Object.hasOwn(value, key)) return (value as JsonObject)[key];
  return key.includes('.') ? key.split('.').reduce<Json | undefined>(memberOf, value) : undefined;
}

/** A parameter is text, and databases give numbers as text, so `"3"` equals `3`. */
function equals(expected: Json, actual: Json | undefined): boolean {
  if (actual === undefined || typeof actual === 'object') return expected === actual;
  const isDecimal = typeof expected === 'number' && /^-?\d{1,15}\.\d+$/.test(String(actual));
  return String(expected) === String(isDecimal ? Number(actual) : actual);
}

function kindOrValue(actual: Json | undefined): string {
  if (actual === undefined) return 'nothing';
  if (Array.isArray(actual)) return `a list of ${actual.length}`;
  return isObject(actual) ? 'an object' : quoted(actual);
}

/** The first expected member that differs. A table names only the members that matter; a list, all its items. */
export function mismatch(
  expected: Json,
  actual: Json | undefined,
  values: Values,
  path: string[] = [],
): Sight | undefined {
  const differs = (wanted: string): Sight =>
    unmet(`${path.join('.') || 'The value'} is not ${wanted}.`, kindOrValue(actual));
  if (typeof expected !== 'object' || expected === null) {
    const wanted = typeof expected === 'string' ? fill(expected, values) : expected;
    return equals(wanted, actual) ? undefined : differs(quoted(wanted));
  }
  if (Array.isArray(expected) && !(Array.isArray(actual) && actual.length === expected.length)) {
    return differs(kindOrValue(expected));
  }
  if (Object.keys(expected).length === 0 && (typeof actual !== 'object' || actual === null))
    return differs('an object');
  for (const [template, member = null] of Object.entries(expected)) {
    const key = fill(template, values);
    const found = mismatch(member, memberOf(actual, key), values, [...path, key]);
    if (found) return found;
  }
  return undefined;
}

/** `what` names the text. `unparsed` is what it means when JSON is expected and the text is none. */
export function contentMismatch(
  { contains = [], json }: Content,
  text: string,
  values: Values,
  { what, unparsed }: { what: string; unparsed: Sight['is'] },
): Sight | undefined {
  const lines = (each: string): string => each.replaceAll('\r\n', '\n');
  const lacking = listOf(contains)
    .map((each) => fill(each, values))
    .find((each) => !lines(text).includes(lines(each)));
  if (lacking !== undefined) return unmet(`${what} does not contain ${quoted(lacking)}.`);
  if (!json) return undefined;
  const parsed = parseJson(text);
  return parsed === undefined ? { is: unparsed, finding: `${what} is not JSON.` } : mismatch(json, parsed, values);
}
