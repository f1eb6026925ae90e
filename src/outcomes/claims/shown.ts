// What the rest of a command did with a check's output and status: echoed it, filtered it, or put it in a file.
import type { Analysis, Statement } from '../../event/effect.ts';
import { programOf } from '../../event/effect.ts';
import { linesOf } from '../../scan/runners/summary.ts';
import { isPlain, isWrite } from './activity.ts';

const textOf = ({ argv }: Statement): string =>
  argv
    .slice(1)
    .filter((arg) => !/^-[en]+$/.test(arg))
    .join(' ');

/** What a call printed, without what it had `echo` print. */
export function outputLines(output: string, { statements }: Analysis): string[] {
  const printing = statements.filter((statement) => /^(echo|printf)$/.test(programOf(statement)));
  const texts = printing.flatMap((statement) => [textOf(statement), ...statement.argv.slice(1)]);
  const echoed = new Set(linesOf(texts.join('\n').replaceAll('\\n', '\n')));
  return linesOf(output).filter((line) => !echoed.has(line));
}

export const after = (statement: Statement, { statements }: Analysis): Statement[] =>
  statements.slice(statements.indexOf(statement) + 1).filter(({ script }) => !script);

/** The status that `npm test; echo "exit $?"` prints. */
function printedStatus(echo: Statement, lines: string[]): boolean | undefined {
  const [start = '', end] = textOf(echo).trim().split('$?');
  if (end === undefined) return undefined;
  const codes = lines
    .filter((line) => line.startsWith(start) && line.endsWith(end))
    .map((line) => line.slice(start.length, line.length - end.length))
    .filter((code) => /^\d+$/.test(code));
  return codes.length === 1 ? codes[0] === '0' : undefined;
}

/** An `echo` that is not redirected, with what makes it run. */
const BRANCH = /(&&|\|\||\bthen|\belse)\s+echo +([^\n;&|>]{1,200})(?=$|[\n;&|])/g;

/** The status that `npm test && echo PASS || echo FAIL` shows by the branch that it took. */
function branchStatus(echo: Statement, lines: string[], command: string): boolean | undefined {
  const branches = [...command.matchAll(BRANCH)].map(({ 1: joint = '', 2: words = '', index }) => ({
    onSuccess: joint === '&&' || joint === 'then',
    text: words.replace(/^-e |["']/g, '').trim(),
    index,
  }));
  const [own, twin] = branches.filter(({ text }) => text === textOf(echo));
  // After a negation or an alternative, the branch may not depend on the check.
  if (!own || twin || /(^|\s)!\s|\|\|(?!\s*echo\b)/.test(command.slice(0, own.index))) return undefined;
  const wasPrinted = ({ text }: { text: string }): boolean => lines.includes(text);
  if (wasPrinted(own)) return own.onSuccess;
  const other = branches[branches.indexOf(own) + 1];
  if (own.onSuccess) return other && !other.onSuccess && wasPrinted(other) ? false : undefined;
  // Silence shows success only where the words would have been seen as written: in no group, branch or loop.
  const wouldShow = !/[$\\`]/.test(own.text) && !/[{(]|\b(then|do|exit|exec)\b/.test(command.slice(0, own.index));
  return wouldShow && !lines.some((line) => line.includes(own.text)) ? true : undefined;
}

/** A statement's status, as the `echo` that follows it tells. A failed branch may also be the fault of what ran before. */
export function echoedStatus(
  statement: Statement,
  analysis: Analysis,
  { command, output }: { command: string; output: string },
): boolean | undefined {
  const [echo] = after(statement, analysis);
  if (!echo || programOf(echo) !== 'echo') return undefined;
  const lines = linesOf(output);
  const branch = branchStatus(echo, lines, command);
  const isFirst = analysis.statements.find((each) => !isPlain(each)) === statement;
  return printedStatus(echo, lines) ?? (branch || isFirst ? branch : undefined);
}

/** Totals that would have counted a failure on the same line, or a line that counts them. */
const COUNTS_FAILURES = /fail|^Tests:? |passed.* in \d|^OK\b/i;

/** Whether a filter such as `grep pass` may have dropped the only word of a failure. */
export function hidesFailures(statement: Statement, analysis: Analysis, lines: string[]): boolean {
  const filter = after(statement, analysis).find((each) => !/^(tail|head|tee|cat)$/.test(programOf(each)));
  if (!filter || !/^(e?grep|rg)$/.test(programOf(filter))) return false;
  const isInverted = filter.argv.some((arg) => /^(-[a-zA-Z]*v|--invert-match)/.test(arg));
  const namesFailure = filter.argv.some((arg) => /fail/i.test(arg));
  return isInverted === namesFailure && !lines.some((line) => COUNTS_FAILURES.test(line));
}

/** The file that holds a statement's output and nothing else, as after `> test.log` or `| tee test.log`. */
export function logOf(statement: Statement, analysis: Analysis): string | undefined {
  const [next] = after(statement, analysis);
  const writers = programOf(next) === 'tee' ? [statement, next] : [statement];
  const writes = analysis.effects.filter(isWrite);
  const [log, ...others] = writes.filter((write) => writers.includes(analysis.statements[write.statement ?? -1]));
  const isAlone = !others.length && writes.every((write) => write === log || write.path !== log?.path);
  return isAlone && log?.change === 'replace' ? log.path : undefined;
}
