// Anchors as commits under refs/gatelog/ on a remote. They are made in a scratch repository, so the project's own is
// never touched, and nothing but checkpoints can be pushed.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { GatelogError } from '../../event/error.ts';
import { clip } from '../../event/words.ts';
import { type Checkpoint, parseCheckpoints } from '../../proof/checkpoint.ts';
import { redact } from '../../scan/secrets/redact.ts';
import { git } from '../../system/git.ts';

const TIMEOUT_MS = 30_000;
const AUTHOR = ['-c', 'user.name=Gatelog', '-c', 'user.email=anchor@gatelog.invalid'];

/** A URL, a path, or the name of a remote of the repository whose top is `folder`. */
export type Remote = { git: string; folder: string };

type Run = (args: string[], input?: string) => Promise<string>;

const refOf = (origin: string): string => `refs/gatelog/${origin.replace(/^gatelog\//, '').replace(/\W/g, '-')}`;

async function urlOf({ git: given, folder }: Remote): Promise<string> {
  if (redact(given) !== given) {
    throw new GatelogError('bad-input', "The remote's URL holds a credential.", "Leave it to git's credential helper.");
  }
  const named = await git(folder, ['remote', 'get-url', '--', given]);
  const url = named.status === 0 ? named.stdout.trim() : given;
  const path = resolve(folder, url);
  if (existsSync(path)) return path;
  if (url.includes(':')) return url;
  throw new GatelogError('not-found', `There is no git remote ${given} in ${folder}.`, 'Give its name, path or URL.');
}

/** Fetches the log's ref, if the remote has it, and gives `work` its tip. */
async function withRef<Value>(
  remote: Remote,
  ref: string,
  work: (run: Run, url: string, tip?: string) => Promise<Value>,
): Promise<Value> {
  const url = await urlOf(remote);
  const scratch = mkdtempSync(join(tmpdir(), 'gatelog-anchor-'));
  const run: Run = async (args, input) => {
    const { status, stdout, stderr } = await git(scratch, ['--git-dir=.', ...args], { timeoutMs: TIMEOUT_MS, input });
    if (status === 0) return stdout.trim();
    const cause = clip(redact(/^(?:fatal|error| !).*/m.exec(stderr)?.[0].trim() ?? 'git did not finish'), 300);
    throw new GatelogError(
      'unavailable',
      `The git remote ${remote.git} failed: ${cause}.`,
      'Check that you can push to it.',
    );
  };
  try {
    await run(['init', '--quiet', '--bare', '--template=']);
    // A pattern, since fetching a ref that is not there yet would be an error.
    await run(['fetch', '--quiet', '--no-tags', '--', url, `+${ref}*:${ref}*`]);
    return await work(run, url, (await run(['for-each-ref', '--format=%(objectname)', ref])) || undefined);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function historyOf(run: Run, tip?: string): Promise<Checkpoint[]> {
  return tip ? parseCheckpoints(await run(['log', '--no-show-signature', '--reverse', '--format=%b', tip])) : [];
}

export async function fetchFromRemote(remote: Remote, origin: string): Promise<Checkpoint[]> {
  const anchors = await withRef(remote, refOf(origin), (run, _, tip) => historyOf(run, tip));
  if (anchors.length > 0) return anchors;
  throw new GatelogError('not-found', `The git remote ${remote.git} has no ${refOf(origin)}.`, 'Run `gatelog anchor`.');
}

export function pushToRemote(remote: Remote, { origin, size, note }: Checkpoint): Promise<void> {
  const ref = refOf(origin);
  return withRef(remote, ref, async (run, url, tip) => {
    if ((await historyOf(run, tip)).some((each) => each.note === note)) return;
    const blob = await run(['hash-object', '-w', '--stdin'], note);
    const tree = await run(['mktree'], `100644 blob ${blob}\tcheckpoint\n`);
    const making = [...AUTHOR, 'commit-tree', '--no-gpg-sign', ...(tip ? ['-p', tip] : []), tree];
    const commit = await run(making, `Anchor ${size} records\n\n${note}`);
    await run(['push', '--quiet', '--', url, `${commit}:${ref}`]);
  });
}
