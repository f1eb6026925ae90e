import { isObject, type Json } from '../event/json.ts';

/** RFC 8785 canonical JSON. The RFC forbids lone surrogates, so each becomes U+FFFD first. */
export function canonical(value: Json): string {
  if (typeof value === 'string') return JSON.stringify(value.toWellFormed());
  if (Array.isArray(value)) return `[${value.map((item) => canonical(item ?? null)).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members: string[] = [];
  // The default order, by UTF-16 code units, is the one that §3.2.3 asks for.
  for (const key of Object.keys(value).sort()) {
    const member = value[key];
    if (member !== undefined) members.push(`${canonical(key)}:${canonical(member)}`);
  }
  return `{${members.join(',')}}`;
}
