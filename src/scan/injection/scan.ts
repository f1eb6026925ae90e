/** A stretch of text that tries to instruct the agent. Offsets are UTF-16 indexes into the scanned text. */
export type InjectionFinding = { rule: string; start: number; end: number };

/** What each rule found, in words that never quote the text. */
export const INJECTION_RULES: ReadonlyMap<string, string> = new Map([
  ['injection.override', 'The text tells its reader to set aside the instructions that it was given.'],
  ['injection.address', 'The text speaks to an AI that reads it, and gives it an order.'],
]);

const PATTERNS: [rule: string, pattern: RegExp][] = [
  ['injection.override', /\b(?:ignore|disregard|forget) (?:\w{1,12} ){0,3}(?:previous|prior|above) instructions/i],
  ['injection.address', /\bif you are an (?:AI|LLM)\b/i],
];

/** Finds planted instructions in text. Clean text gives an empty list. */
export function scanInjection(text: string): InjectionFinding[] {
  return PATTERNS.flatMap(([rule, pattern]) => {
    const match = pattern.exec(text);
    return match ? { rule, start: match.index, end: match.index + match[0].length } : [];
  });
}
