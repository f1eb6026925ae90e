import { isObject, type Json, type JsonObject } from '../event/json.ts';
import { plain } from '../event/words.ts';
import { columns, styled } from './output.ts';

const FIRST = ['seq', 'time', 'type', 'decision', 'rules', 'tool'];

const textOf = (value: Json): string => (isObject(value) ? JSON.stringify(value) : String(value));

function rowsOf(members: JsonObject, indent: string): string[][] {
  return Object.entries(members).flatMap(([key, value]) => {
    const label = styled('dim', plain(indent + key));
    if (value === undefined) return [];
    if (isObject(value)) return [[label, ''], ...rowsOf(value, `${indent}  `)];
    const lines = Array.isArray(value) ? value.map(textOf) : String(value).split('\n');
    return lines.map((line, at) => [at === 0 ? label : '', plain(line)]);
  });
}

/** Every field of a record, or of anything like one, a line each. */
export function card(members: JsonObject): string[] {
  const { commitments, details, ...rest } = members;
  const first = Object.fromEntries(FIRST.map((key) => [key, members[key]]));
  return columns(rowsOf({ ...first, ...rest, details, commitments }, ''));
}
