// Changes a policy's text in place, so that its comments and layout stay.
import { parse, stringify } from 'smol-toml';
import { GatelogError } from '../event/error.ts';
import type { Json } from '../event/json.ts';
import { canonical } from '../proof/canonical.ts';
import { ifPossible } from '../system/attempt.ts';
import { parsePolicy } from './parse.ts';
import type { Boundary } from './schema.ts';
import { outline } from './toml-line.ts';

const KEYS = ['name', 'response', 'guard', 'wait', 'reason', 'commands', 'files', 'web', 'tools'] as const;
const WIDTH = 100;
const STRING_OR_COMMENT = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\])*"|'[^']*'|[ \t]*#.*/g;

/** The lines from `from` up to `to`, which hold a header or one assignment. */
interface Span {
  key?: string;
  from: number;
  to: number;
}

const commentsIn = (lines: string[]): string[] =>
  (lines.join('\n').match(STRING_OR_COMMENT) ?? []).filter((token) => token.trimStart().startsWith('#'));

function assignment(key: string, value?: Json): string[] {
  if (value === undefined) return [];
  const literal = (item: Json): string => stringify({ _: item }).trim().slice('_ = '.length);
  if (!Array.isArray(value)) return [`${key} = ${literal(value)}`];
  const line = `${key} = [${value.map(literal).join(', ')}]`;
  return line.length <= WIDTH ? [line] : [`${key} = [`, ...value.map((item) => `  ${literal(item)},`), ']'];
}

/** A lone line's comment stays beside it. Any others go above. */
function keepingComments(old: string[], fresh: string[]): string[] {
  const comments = commentsIn(old);
  if (old.length === 1 && fresh.length > 0) return fresh.with(0, fresh[0] + comments.join(''));
  return [...comments.map((comment) => comment.trim()), ...fresh];
}

function spansOf(lines: string[], at: number): Span[] {
  const own = [...outline(lines.join('\n'))].filter(({ path }) => path[0] === 'boundary' && path[1] === String(at));
  return own.map(({ line, path }) => {
    const isWhole = (to: number): boolean =>
      ifPossible(() => parse(lines.slice(line - 1, to).join('\n'))) !== undefined;
    let to = line;
    while (to < lines.length && !isWhole(to)) to++;
    return { key: path[2], from: line - 1, to };
  });
}

const same = (a?: Json, b?: Json): boolean => canonical(a ?? null) === canonical(b ?? null);

function rewritten(text: string, at: number, before: Boundary, after?: Boundary): string {
  const lines = text.split('\n');
  const spans = spansOf(lines, at);
  const added = KEYS.filter((key) => before[key] === undefined).flatMap((key) => assignment(key, after?.[key]));
  lines.splice(spans.at(-1)?.to ?? 0, 0, ...added);
  for (const { key, from, to } of spans.toReversed()) {
    const name = KEYS.find((each) => each === key);
    if (after && (!name || same(before[name], after[name]))) continue;
    lines.splice(
      from,
      to - from,
      ...keepingComments(lines.slice(from, to), name ? assignment(name, after?.[name]) : []),
    );
  }
  const gap = spans[0]?.from ?? 0;
  if (!after && lines[gap] === '' && lines[gap - 1] === '') lines.splice(gap, 1);
  return lines.join('\n');
}

export const boundaryText = (boundary: Boundary): string =>
  `${['[[boundary]]', ...KEYS.flatMap((key) => assignment(key, boundary[key]))].join('\n')}\n`;

/** Sets the boundary at a place in the list, or without one removes it. A place past the end adds it. */
export function withBoundary(text: string, at: number, given?: Boundary): string {
  const { boundary: all = [], ...rest } = parsePolicy(text, 'The draft');
  const boundary = given && parsePolicy(boundaryText(given), 'The boundary').boundary?.[0];
  const before = all[at];
  if (!before && !boundary) return text;
  const result = before
    ? rewritten(text, at, before, boundary)
    : `${text.trimEnd()}\n\n${boundaryText(boundary as Boundary)}`.trimStart();
  const wanted = { ...rest, boundary: all.toSpliced(at, 1, ...(boundary ? [boundary] : [])) };
  const got = ifPossible(() => parsePolicy(result, 'The draft'));
  if (got && same({ boundary: [], ...got }, wanted)) return result;
  throw new GatelogError('bad-policy', 'The boundaries are not written as [[boundary]] tables.', 'Edit the text.');
}
