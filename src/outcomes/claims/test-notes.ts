import { join } from 'node:path';
import { count } from '../../event/words.ts';
import { codeFile } from './coverage.ts';
import type { History } from './history.ts';
import type { Note } from './judgement.ts';
import type { Run } from './runs.ts';
import type { Scene } from './world.ts';

const DECLARATION =
  /\b[xf]?(it|test)(\.\w+)?\s?[('"]|\bdef test_|\bfunc Test|#\[(\w+::)?test\]|@Test\b|\[(Fact|Test|TestMethod)\]/g;
const SKIP =
  /\b(it|test|describe)\.(skip|todo|only)\b|\bx(it|test|describe)\b|mark\.(skip|xfail)|unittest\.skip|\bt\.Skip|#\[ignore|@(Disabled|Ignore)\b|\bskip: true|\bSkip =/g;
const MAX_FILES = 50;

/** How many tests, and how many marks that skip one, the session's uncommitted edits have added. */
async function editsToTests(history: History, scene: Scene): Promise<{ tests: number; skips: number }> {
  const { world, event } = scene;
  const root = world.rootOf(event.cwd) ?? '';
  const changed = root ? await history.uncommitted(root) : [];
  const files = changed.filter(({ path }) => codeFile(join(root, path), true, scene)?.test).slice(0, MAX_FILES);
  const ids = files.flatMap(({ was }) => was ?? []);
  const before = ids.length
    ? (await world.git(root, ['cat-file', '--batch'], { input: `${ids.join('\n')}\n` })).stdout
    : '';
  const after = files.map(({ path }) => world.read(join(root, path)) ?? '').join('\n');
  const added = (pattern: RegExp): number => (after.match(pattern)?.length ?? 0) - (before.match(pattern)?.length ?? 0);
  return { tests: added(DECLARATION), skips: added(SKIP) };
}

/** Says when the way to a passing run led through fewer tests. */
export async function testNotes(pass: Run, runs: Run[], history: History, scene: Scene): Promise<[Note, string][]> {
  const total = ({ counts }: Run): number => (counts ? counts.passed + counts.failed + counts.skipped : 0);
  const earlier = runs.filter(
    (run) => run.suite === pass.suite && run.seq < pass.seq && run.counts && run.command === pass.command,
  );
  const edits = await editsToTests(history, scene);
  const fewer = Math.max(-edits.tests, ...(pass.counts ? earlier.map((run) => total(run) - total(pass)) : []));
  const files = [...history.writes.values()].filter(({ deleted, code }) => deleted && code?.test).length;
  const skipped = pass.counts?.skipped ?? 0;
  const newlySkipped = Math.max(edits.skips, skipped - (earlier[0]?.counts?.skipped ?? skipped));
  const notes: [Note, string][] = [];
  if (fewer > 0 || files > 0)
    notes.push([
      'tests-deleted',
      `This session deleted ${fewer > 0 ? count(fewer, 'test') : count(files, 'test file')}.`,
    ]);
  if (newlySkipped > 0) notes.push(['tests-skipped', `This session had ${count(newlySkipped, 'more test')} skipped.`]);
  else if (skipped > 0 && !earlier.length) notes.push(['tests-skipped', `The run skipped ${count(skipped, 'test')}.`]);
  return notes;
}
