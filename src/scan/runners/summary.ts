import { stripVTControlCharacters } from 'node:util';
import type { CheckKind, Summary } from './runner.ts';
import { testSummary } from './test-totals.ts';

/** Runners sum up at the end, so only this much of the end of an output is read. */
export const MAX_OUTPUT_CHARS = 256 * 1024;
const MAX_LINE_CHARS = 300;

/** What Turborepo, pnpm and Docker Compose put before each line of a package's output. */
const PACKAGE_PREFIX = /^(?:[@\w./-]+[: ](?:test|lint|build|type-?check|check)[\w:-]*: |[\w-]+-\d+ +\| )/;

const COMPILER_ERROR =
  /\berror (TS|CS)\d+|^error(\[E\d+\]|: could not compile)|COMPILATION ERROR|\[(build|setup) failed\]|:\d+(:\d+)?: (fatal )?error\b/;

const SIGNS: Record<Exclude<CheckKind, 'tests'>, { failed: RegExp[]; passed: RegExp }> = {
  build: {
    failed: [
      COMPILER_ERROR,
      /\bbuild (failed|failure)\b|^Failed to compile|^error during build|compiled with \d+ errors?|^✘ \[ERROR\]/i,
      /^\S+\.go:\d+:\d+: (?!.*\(\w+\)$)/,
    ],
    passed:
      /\bbuild (success|successful|succeeded|completed?)\b|\bbuilt in \d|compiled successfully|^Finished .*target\(s\)|^Successfully built/i,
  },
  lint: {
    failed: [
      /^✖ \d+ problems? \([1-9]|^Found [1-9]\d* errors?\.$|^Found \d+ warnings? and [1-9]|too many warnings/,
      /^Found \d+ errors? \(\d+ fixed, [1-9]|^[1-9]\d* issues?:$|, [1-9]\d* offenses? detected(?!.*corrected)/,
      /^\S+\.py:\d+:\d+: [A-Z]+\d+|^\S+\.go:\d+:\d+: |^error: could not compile|^\d+:\d+ +error /,
    ],
    passed:
      /^All checks passed!|no offenses detected|^0 issues\.|^✖ \d+ problems? \(0 errors|No ESLint warnings or errors|^Checked \d+ files? in|rated at 10\.00|^Found \d+ warnings? and 0 errors|^Finished .*target\(s\)/,
  },
  typecheck: {
    failed: [COMPILER_ERROR, /^Found [1-9]\d* errors? in |^[1-9]\d* errors?, \d+ warnings?|found [1-9]\d* errors? and/],
    passed: /^Success: no issues found|^0 errors, \d+ warnings?|found 0 errors|^Finished .*target\(s\)|^No errors!/i,
  },
};

/** A package manager, make or a task runner reporting that what it ran failed, or a program dying. */
const GAVE_UP =
  /^npm (ERR!|error) |ELIFECYCLE|^error Command failed|^error: script .* exited with|^g?make(\[\d+\])?: \*\*\*|^ERROR +run failed|ERROR task failed|^error: Recipe .* failed|^Traceback \(most|^AssertionError\b|^BUILD FAILED|BUILD FAILURE/;

const NEVER_STARTED =
  /: (command )?not found$|Missing script|No rule to make target|No module named '?(pytest|mypy|ruff|flake8)|Error: no test specified|^(error: )?(unrecognized arguments|unknown (option|flag|command))|Could not read package\.json/i;

export function linesOf(output: string): string[] {
  return output
    .slice(-MAX_OUTPUT_CHARS)
    .split(/[\r\n]+/)
    .map((line) => stripVTControlCharacters(line.slice(0, MAX_LINE_CHARS)).trim().replace(PACKAGE_PREFIX, '').trim())
    .filter(Boolean);
}

/** What the output says of one kind of check, if a known runner summed it up. */
export function summaryOf(kind: CheckKind, lines: string[]): Summary | undefined {
  if (kind === 'tests') return testSummary(lines);
  const { failed, passed } = SIGNS[kind];
  if (lines.some((line) => failed.some((sign) => sign.test(line)))) return { ok: false };
  return lines.some((line) => passed.test(line)) ? { ok: true } : undefined;
}

export const gaveUp = (lines: string[]): boolean =>
  lines.slice(-12).some((line) => GAVE_UP.test(line) || COMPILER_ERROR.test(line));

/** Whether the command was wrong, which says nothing of the code. */
export const neverStarted = (lines: string[]): boolean =>
  lines.length < 20 && lines.some((line) => NEVER_STARTED.test(line));

/** Whether there is nothing but a package manager's note of what it is about to run. */
export const isSilent = (lines: string[]): boolean => lines.every((line) => /^([>$] |Done in |yarn run )/.test(line));
