import { LIMITS, LimitPassed } from '../limits.ts';

export type Language = 'python' | 'javascript' | 'ruby' | 'perl' | 'php';

export type Token =
  | { kind: 'name' | 'mark'; text: string }
  /** `quote` is the opening quote with any prefix, such as `f"`. */
  | { kind: 'string'; text: string; quote: string }
  /** `text` is the opening bracket. */
  | { kind: 'group'; text: string; items: Token[] };

// An unclosed string or comment runs to the end of its line or of the text, so nothing is scanned twice.
const STRING = /([rbfu]{0,2})("""|'''|["'`])/iy;
const BODIES: Record<string, RegExp> = {
  '"""': /((?:[^\\"]|\\[\s\S]|"(?!""))*)(?:""")?/y,
  "'''": /((?:[^\\']|\\[\s\S]|'(?!''))*)(?:''')?/y,
  '"': /((?:[^\\"\n]|\\[\s\S])*)"?/y,
  "'": /((?:[^\\'\n]|\\[\s\S])*)'?/y,
  '`': /((?:[^\\`]|\\[\s\S])*)`?/y,
};
const NAME = /[$%@]?\w+|\$/y;
const MARK = /::|->|=>|[=!<>]==?|\?\.|[\s\S]/y;
const SLASH_COMMENT = /[ \t\r]+|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/y;
const HASH_COMMENT = /[ \t\r]+|#.*|\\\n/y;
const REGEX = /\/(?:[^\\/\n]|\\.)*\/?/y;

/** Cuts a program into names, strings and marks, nested by its brackets. It does not parse, so it never fails. */
export function tokenise(code: string, language: Language): Token[] {
  const open: Token[][] = [[]];
  let at = 0;
  const take = (pattern: RegExp | undefined): RegExpExecArray | null => {
    if (!pattern) return null;
    pattern.lastIndex = at;
    const match = pattern.exec(code);
    if (match) at = pattern.lastIndex;
    return match;
  };
  const blank = language === 'javascript' || language === 'php' ? SLASH_COMMENT : HASH_COMMENT;
  while (at < code.length) {
    const items = open.at(-1) ?? [];
    if (take(blank)) continue;
    if (language !== 'python' && (items.at(-1)?.kind ?? 'mark') === 'mark' && take(REGEX)) {
      items.push({ kind: 'name', text: 'regex' });
      continue;
    }
    const quote = take(STRING);
    const name = quote ? null : take(NAME);
    if (quote) items.push({ kind: 'string', quote: quote[0], text: take(BODIES[quote[2] ?? ''])?.[1] ?? '' });
    else if (name) items.push({ kind: 'name', text: name[0] });
    else {
      const text = take(MARK)?.[0] ?? '';
      if ('([{'.includes(text)) {
        const group: Token = { kind: 'group', text, items: [] };
        items.push(group);
        if (open.push(group.items) > LIMITS.depth) throw new LimitPassed('its inline code is nested too deeply');
      } else if (')]}'.includes(text) && open.length > 1) open.pop();
      else items.push({ kind: 'mark', text });
    }
  }
  return open[0] ?? [];
}

/** Splits tokens at some marks, leaving out empty runs. */
export function splitAt(tokens: Token[], marks: string): Token[][] {
  const runs: Token[][] = [[]];
  for (const token of tokens) {
    if (token.kind === 'mark' && marks.includes(token.text)) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs.filter((run) => run.length);
}
