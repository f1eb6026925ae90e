const KEY = String.raw`(?:[\w-]+|"[^"]*"|'[^']*')`;
const DOTTED = String.raw`${KEY}(?:\s*\.\s*${KEY})*`;
const HEADER = new RegExp(String.raw`^\s*(\[\[?)\s*(${DOTTED})\s*\]`);
const ASSIGNMENT = new RegExp(String.raw`^\s*(${DOTTED})\s*=`);
const TOKEN = /"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[[\]{}]/gs;

/** The text's lines, with those left empty that only go on with a string, a list or an inline table. */
function startingLines(text: string): string[] {
  const lines = text.split('\n');
  let [line, position, depth] = [0, 0, 0];
  const passTo = (end: number, isInside: boolean): void => {
    for (; position < end; position++) {
      if (text[position] !== '\n') continue;
      line++;
      if (isInside) lines[line] = '';
    }
  };
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    passTo(index, depth > 0);
    passTo(index + token.length, true);
    depth += Number('[{'.includes(token)) - Number(']}'.includes(token));
  }
  return lines;
}

const partsOf = (dotted: string): string[] =>
  Array.from(dotted.matchAll(new RegExp(KEY, 'g')), ([key]) => key.replace(/^["']|["']$/g, ''));

/** Each header and assignment of a valid TOML text, with its line and the path of the value that it starts. */
export function* outline(text: string): Generator<{ line: number; path: string[]; header: boolean }> {
  const lastIndex = new Map<string, number>();
  let table: string[] = [];
  for (const [at, content] of startingLines(text).entries()) {
    const [, brackets, name] = HEADER.exec(content) ?? [];
    const key = ASSIGNMENT.exec(content)?.[1];
    if (key) yield { line: at + 1, path: [...table, ...partsOf(key)], header: false };
    if (!name) continue;
    table = [];
    for (const [depth, part] of partsOf(name).entries()) {
      const id = [...table, part].join('\n');
      if (brackets === '[[' && depth === partsOf(name).length - 1) lastIndex.set(id, (lastIndex.get(id) ?? -1) + 1);
      table.push(part, ...(lastIndex.has(id) ? [String(lastIndex.get(id))] : []));
    }
    yield { line: at + 1, path: table, header: true };
  }
}

/** The line of the value at `path`, or else of the nearest table that holds it. The parser keeps no positions. */
export function lineOf(text: string, path: readonly PropertyKey[]): number {
  let best = { line: 1, shared: 0 };
  for (const { line, path: found } of outline(text)) {
    const differs = found.findIndex((part, depth) => depth >= path.length || part !== String(path[depth]));
    const shared = differs === -1 ? found.length : differs;
    if (shared > best.shared) best = { line, shared };
  }
  return best.line;
}
