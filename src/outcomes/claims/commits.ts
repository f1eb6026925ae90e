import { isWithin, type Span } from './activity.ts';
import type { GitCall } from './git-calls.ts';
import { rootKnownAs, type Scene, type World } from './world.ts';

const MAX_COMMITS = 300;

/** The working tree in which the session last committed or pushed, else the one that it is in, if it can be seen. */
export function rootOfWork(last: GitCall | undefined, scene: Scene): string | undefined {
  const { world, event, place } = scene;
  return last ? rootKnownAs(last.root, scene) : (world.rootOf(event.cwd) ?? world.rootOf(place.root));
}

/** The full id of each commit that is named, or `undefined` in its place. Undefined as a whole if git could not say. */
export async function resolveCommits(
  names: string[],
  root: string,
  world: World,
): Promise<(string | undefined)[] | undefined> {
  if (!names.length) return [];
  const input = names.map((name) => `${name}^{commit}\n`).join('');
  const { status, stdout } = await world.git(root, ['cat-file', '--batch-check'], { input });
  return status === 0
    ? stdout
        .trimEnd()
        .split('\n')
        .map((line) => /^(\w+) commit /.exec(line)?.[1])
    : undefined;
}

/** Whether a branch, a tag or HEAD leads to a commit. */
export async function isReachable(commit: string, root: string, world: World): Promise<boolean | undefined> {
  const others = ['--not', 'HEAD', '--branches', '--tags', '--remotes'];
  const { status, stdout } = await world.git(root, ['rev-list', '-n1', commit, ...others]);
  return status === 0 ? stdout === '' : undefined;
}

/** The commits on any branch that were made while a call of the session ran, newest first, each with that call. */
export async function commitsDuring(spans: Span[], root: string, world: World): Promise<Map<string, Span> | undefined> {
  if (!spans.length) return new Map();
  const args = ['rev-list', '--timestamp', `-n${MAX_COMMITS}`, '--ignore-missing', 'HEAD', '--branches'];
  const { status, stdout } = await world.git(root, args);
  if (status !== 0) return undefined;
  const made = new Map<string, Span>();
  for (const [, seconds, commit = ''] of stdout.matchAll(/^(\d+) (\w+)$/gm)) {
    const time = Number(seconds) * 1000;
    // A commit's own time is in whole seconds, and tells it from one that was fetched; its file's time is finer.
    const near = spans.filter(({ from, to = from }) => time > from - 1000 && time <= to);
    const written = near.length ? world.writtenAt(root, commit) : undefined;
    const span = near.find((each) => written === undefined || isWithin(written, each));
    if (span) made.set(commit, span);
  }
  return made;
}
