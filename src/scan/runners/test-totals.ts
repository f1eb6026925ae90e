import type { Counts, Summary } from './runner.ts';

type Tally = { passed?: number; failed?: number; skipped?: number; total?: number };

/** Lines that give totals as "3 passed, 1 failed", in any order. */
const TOTALS = [
  /^Tests:? +\d+ (passed|failed|skipped|todo|total)/, // Jest, Vitest, Pest
  /^(=+ )?\d+ (passed|failed|skipped|errors?|deselected|xfailed|xpassed)\b.* in \d[\d.:]*\s?m?s/, // pytest
  /^test result: /, // Cargo
  /^Summary \[.*\] +\d+(\/\d+)? tests? run:/, // nextest
  /^(ok|FAILED) \| \d+ passed/, // Deno
  /^\d+ (tests? )?(pass(ed|ing)?|fail(ed|ing)?|pending|skip(ped)?)( \(.*\))?$/, // Mocha, Playwright, Bun, AVA
  /^\d+ (tests? )?(passed|failed), \d+ (passed|failed)/,
  /^(\d+ doctests?, )?\d+ (examples?|specs?|tests?|runs?), (\d+ assertions?, )?\d+ failures?/, // RSpec, Minitest, ExUnit
  /^\d+ tests? completed/, // Gradle
];

/** Lines that give totals as "Failed: 1, Passed: 3". */
const LABELLED_TOTALS = [
  /^(\[\w+\] )?Tests run: \d+(?!.*Time elapsed)/, // Maven; a line with a time is one class
  /^(Passed|Failed)! +- Failed:/, // dotnet test
  /^Test summary: total:/,
  /^Tests: \d+, Assertions:/, // PHPUnit
  /^(\[\w+\] )?Tests: succeeded \d+/, // sbt
  /^[#ℹ] (pass|fail|skipped|cancelled) +\d+$/, // node --test, TAP
];

const FAILED =
  /^(--- FAIL|FAIL\b|FAILED\b|not ok \d|\(fail\) |panic: |Test Run Failed|FAILURES!|Test (Suites:|Files) +[1-9]\d* failed|Errors +[1-9]\d* errors?$|\d+% tests passed, [1-9])|Task \S*[tT]est FAILED|\berrors? occurred outside of examples/;
const PASSED =
  /^(ok\s+\S+\s+(\(cached\)|[\d.]+s)(?!.*no tests to run)|BUILD SUCCESSFUL in |Test Run Successful|100% tests passed)/;
const NO_TESTS = /\bno tests? (ran|found|were found|to run|files|matched|is available|executed)|^collected 0 items/i;
const NO_SOURCE = /Task :test NO-SOURCE/;

const FIELDS: [keyof Tally, RegExp][] = [
  ['passed', /^(pass|succeeded)/],
  ['failed', /^(fail|error|cancel)/],
  ['skipped', /^(skip|pending|ignored|todo)/],
  ['total', /^(total|examples?|specs?|tests?|runs?)$/],
];

function tallyOf(pairs: Iterable<RegExpMatchArray>): Tally {
  const tally: Tally = {};
  for (const { groups } of pairs) {
    const field = FIELDS.find(([, pattern]) => pattern.test(groups?.word?.toLowerCase() ?? ''))?.[0];
    if (field) tally[field] = (tally[field] ?? 0) + Number(groups?.count);
  }
  return tally;
}

function tallyOfLine(line: string): Tally | undefined {
  if (TOTALS.some((pattern) => pattern.test(line)))
    return tallyOf(line.matchAll(/\b(?<count>\d+) (?:tests? (?=pass|fail|skip))?(?<word>[a-z]+)/g));
  if (LABELLED_TOTALS.some((pattern) => pattern.test(line)))
    return tallyOf(line.matchAll(/\b(?<word>[a-z]+):? +(?<count>\d+)/gi));
  const total = /^(?:Ran (\d+) tests? in |OK \((\d+) tests?|DONE (\d+) tests?)/.exec(line)?.slice(1).find(Boolean);
  return total ? { total: Number(total) } : undefined;
}

/** Python's unittest gives its total on one line, and what became of the tests on a later one. */
const unittestOutcome = (line: string): Tally | undefined =>
  /^(OK|FAILED) \([a-z ]+=\d/.test(line)
    ? tallyOf(line.matchAll(/(?<=[(,] ?)(?<word>[a-z]+)=(?<count>\d+)/g))
    : undefined;

function countsOf(tallies: Tally[], lines: string[]): Counts {
  const counts: Counts = { passed: 0, failed: 0, skipped: 0, parts: [] };
  for (const { total, failed = 0, skipped = 0, passed = total && total - failed - skipped } of tallies) {
    counts.passed += passed ?? 0;
    counts.failed += failed;
    counts.skipped += skipped;
    if (passed) counts.parts.push(passed);
  }
  for (const line of lines) {
    const part = /^Test (?:Suites:|Files) +(\d+) passed|^✓ .*\((\d+)(?: tests?)?\)/.exec(line);
    if (part) counts.parts.push(Number(part[1] ?? part[2]));
  }
  return { ...counts, parts: counts.parts.slice(-40) };
}

/** The totals of every test runner in the output, added up. Counts of zero mean that no test ran. */
export function testSummary(lines: string[]): Summary | undefined {
  const tallies: Tally[] = [];
  for (const line of lines) {
    const tally = tallyOfLine(line);
    if (tally) tallies.push(tally);
    else Object.assign(tallies.at(-1) ?? {}, unittestOutcome(line));
  }
  const has = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
  const counts = countsOf(tallies, lines);
  // Tests print what they like, so a runner's totals outrank a loose "FAIL" above them.
  const lastTotals = lines.findLastIndex((line) => tallyOfLine(line) !== undefined);
  const ok = !counts.failed && !lines.slice(Math.max(0, lastTotals - 2)).some((line) => FAILED.test(line));
  // With only "0 fail" left by a filter, the number that passed is unknown rather than zero.
  if (tallies.some(({ passed, total }) => (passed ?? total) !== undefined) || counts.failed + counts.skipped)
    return { ok, counts };
  if (!ok || tallies.length || (has(PASSED) && !has(NO_SOURCE))) return { ok };
  if (has(NO_TESTS) || has(NO_SOURCE)) return { ok, counts };
  return has(/^PASS$/) ? { ok } : undefined;
}
