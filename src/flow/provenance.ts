// Finds the file that a passage came out of. It runs only on a finding, so it may ask git and read files.
import { join } from 'node:path';
import type { Call } from '../event/call.ts';
import type { Situation } from '../session/decider.ts';
import { isWithin } from '../shell/glob.ts';
import { ifPossible } from '../system/attempt.ts';
import { readSmallFile, statIfThere } from '../system/files.ts';
import { git } from '../system/git.ts';
import type { Passage } from './examine.ts';
import { isForeign, isInstructions, isMarkedTrusted, wasWrittenBy } from './files.ts';
import { readsOf } from './origin.ts';

/** `own`: the project tracks the file, or the agent wrote it. */
export type Provenance = 'trusted' | 'own' | 'unknown';

const MAX_FILES = 50;
/** A shorter line could stand in a tracked file by chance. */
const MIN_LINE_CHARS = 12;

function provenanceOfFile(situation: Situation, path: string, tracked: boolean): Provenance {
  if (isMarkedTrusted(situation, path) || isInstructions(situation, path, tracked)) return 'trusted';
  if (wasWrittenBy(situation, 'download', path)) return 'unknown';
  return tracked || wasWrittenBy(situation, 'agent', path) ? 'own' : 'unknown';
}

const treeOf = ({ place }: Situation, path: string): string | undefined =>
  place.project.filter((folder) => isWithin(path, folder)).sort((a, b) => b.length - a.length)[0];

async function isTracked(situation: Situation, path: string): Promise<boolean> {
  const tree = treeOf(situation, path);
  if (tree === undefined) return false;
  const { stdout } = await git(tree, ['--literal-pathspecs', 'ls-files', '--recurse-submodules', '--', path]);
  return stdout !== '';
}

const weakest = (all: Provenance[]): Provenance =>
  all.length === 0 || all.includes('unknown') ? 'unknown' : all.includes('own') ? 'own' : 'trusted';

/** The lines of tracked files, and of untracked ones, that hold any of these texts. */
async function search(tree: string, lines: string[], untracked: boolean): Promise<{ path: string; text: string }[]> {
  const args = [
    'grep',
    '-FIz',
    '--no-color',
    '--no-line-number',
    '--no-column',
    ...(untracked ? ['--untracked'] : []),
    '-f',
    '-',
  ];
  const { stdout } = await git(tree, args, { input: lines.join('\n') });
  return [...stdout.matchAll(/^([^\0\n]+)\0([^\n]*)/gm)].map(([, path = '', text = '']) => ({
    path: join(tree, path),
    text,
  }));
}

/** Output does not say which file each line is from, whether `cat`, `grep` or `git diff` printed it, so the files are asked. */
async function traceLines(situation: Situation, files: string[], passages: Passage[]): Promise<Provenance[]> {
  const lines = [...new Set(passages.map(({ line }) => line))].filter((line) => line.length >= MIN_LINE_CHARS);
  const tree = treeOf(situation, situation.event.cwd) ?? situation.place.root;
  const [tracked = [], present = []] = lines.length
    ? await Promise.all([false, true].map((all) => search(tree, lines, all)))
    : [];
  const trackedPaths = new Set(tracked.map(({ path }) => path));
  if (lines.length < passages.length) {
    for (const path of files) if (!trackedPaths.has(path) && (await isTracked(situation, path))) trackedPaths.add(path);
  }
  const named = files.map((path) => ({ path, text: ifPossible(() => readSmallFile(path))?.toString() ?? '' }));
  return passages.map(({ line }) => {
    const holding = (all: typeof named): string[] =>
      all.filter(({ text }) => text.includes(line)).map(({ path }) => path);
    const direct = holding(named);
    const holders = direct.length || !lines.includes(line) ? direct : holding([...tracked, ...present]);
    return weakest([...new Set(holders)].map((path) => provenanceOfFile(situation, path, trackedPaths.has(path))));
  });
}

/** For each passage in a local call's output or a subagent's report, what kind of file it is from. */
export async function provenanceOf(situation: Situation, passages: Passage[], call?: Call): Promise<Provenance[]> {
  const reads = readsOf(situation.analysis);
  if (situation.past !== undefined) {
    // What git tracked then is unknown, so a file that lay in the project is taken for the project's.
    const guess = weakest(reads.map((path) => provenanceOfFile(situation, path, !isForeign(situation, path))));
    return passages.map(() => guess);
  }
  const files = reads.slice(0, MAX_FILES).filter((path) => statIfThere(path)?.isFile());
  if (call?.action.kind !== 'files' || files.length === 0 || files.length < reads.length) {
    return traceLines(situation, files, passages);
  }
  const each = files.map(async (path) => provenanceOfFile(situation, path, await isTracked(situation, path)));
  const provenance = weakest(await Promise.all(each));
  return passages.map(() => provenance);
}
