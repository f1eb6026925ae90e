import { parse, TomlError } from 'smol-toml';
import type * as z from 'zod/mini';
import { GatelogError } from '../event/error.ts';
import { clip, plain } from '../event/words.ts';
import { type PolicyFile, policyFile } from './schema.ts';
import { lineOf } from './toml-line.ts';

const KINDS: Record<string, string> = {
  array: 'a list, such as ["a", "b"]',
  string: 'text in quotes',
  boolean: 'true or false',
  object: 'a table',
  record: 'a table',
};

/** What pasting from a page or a chat leaves in a line that looks right. */
const HARD_TO_SEE: [RegExp, string][] = [
  [/[“”‘’]/, 'curly quotes, where TOML needs straight ones'],
  [/(?! )\p{Zs}|\p{Cf}/u, 'a no-break space or an invisible character'],
  [/\r./, 'a carriage return with no line feed'],
];

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  const key = String(issue.path?.findLast((part) => typeof part === 'string') ?? 'the value');
  switch (issue.code) {
    case 'unrecognized_keys': {
      const [unknown = ''] = issue.keys;
      return `"${unknown}" is not a setting here${/[A-Z]/.test(unknown) ? ' (names are in lower case)' : ''}`;
    }
    case 'invalid_type':
      if (issue.input === undefined) return `${key} is missing`;
      if (issue.expected === 'array' && issue.path?.length === 1 && typeof issue.input === 'object') {
        return `write [[${key}]], with two brackets`;
      }
      return `${key} must be ${KINDS[issue.expected] ?? `a ${issue.expected}`}`;
    case 'invalid_value':
      return `${key} must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.join(', ')}`;
    case 'too_small':
      return issue.origin === 'number' ? `${key} must be at least ${issue.minimum}` : `${key} must not be empty`;
    case 'too_big':
      return `${key} is past the limit of ${issue.maximum}`;
    default:
      return `${key} is not valid`;
  }
}

/** `source` names the text in errors, which give the line at fault. */
export function parsePolicy(text: string, source: string): PolicyFile {
  const fault = (line: number, what: string): GatelogError =>
    new GatelogError('bad-policy', plain(`${source}, line ${line}: ${clip(what, 200)}.`), 'Correct that line.');
  let table: unknown;
  try {
    table = parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const line = text.split('\n')[error.line - 1] ?? '';
    const hidden = HARD_TO_SEE.find(([sign]) => sign.test(line))?.[1];
    const what = error.message.replace(/^Invalid TOML document: |\n.*/gs, '');
    const hint = hidden
      ? `the line has ${hidden}`
      : /= *\[? *[a-z]/i.test(line) && what === 'invalid value' && 'put text in quotes';
    throw fault(error.line, hint ? `${what} (${hint})` : what);
  }
  const result = policyFile.safeParse(table, { error: explain });
  if (result.success) return result.data;
  // A misspelt key also leaves the right one missing, and the spelling is the cause.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? (issues[0] as z.core.$ZodIssue);
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  throw fault(lineOf(text, path), issue.message);
}
