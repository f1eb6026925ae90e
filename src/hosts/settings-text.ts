import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { GatelogError } from '../event/error.ts';
import { isObject, type JsonObject } from '../event/json.ts';
import { ifPossible } from '../system/attempt.ts';
import { readText } from '../system/files.ts';

/** A blank file counts as empty settings. `lenient` allows comments and trailing commas. */
export function parseSettings(text: string, file: string, lenient: boolean): JsonObject {
  const errors: ParseError[] = [];
  const options = { disallowComments: !lenient, allowTrailingComma: lenient, allowEmptyContent: true };
  const settings: unknown = parse(text, errors, options);
  const [error] = errors;
  if (!error && (settings === undefined || isObject(settings))) return settings ?? {};
  const line = text.slice(0, error?.offset ?? 0).split('\n').length;
  const code = error ? printParseErrorCode(error.error) : 'ObjectExpected';
  const what = code === 'InvalidCommentToken' ? 'a comment' : code.replace(/(?<=.)(?=[A-Z])/g, ' ').toLowerCase();
  const hint = 'Correct that line, since the host cannot read the file either.';
  throw new GatelogError('bad-settings', `${file} is not valid JSON at line ${line} (${what}).`, hint);
}

export const readSettings = (file: string, lenient: boolean): JsonObject =>
  parseSettings(readText(file) ?? '', file, lenient);

/** For a look at a file whose own faults are told elsewhere. */
export const settingsOrNone = (file: string, lenient = false): JsonObject =>
  ifPossible(() => readSettings(file, lenient)) ?? {};
