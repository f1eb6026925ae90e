import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { ifPossible } from './attempt.ts';
import { git } from './git.ts';

export interface ChangedFile {
  /** From the top of the working tree, with `/`. */
  path: string;
  change: 'untracked' | 'added' | 'modified' | 'deleted';
  /** The id of its content before the change. Absent for a new file. */
  was?: string;
  /** Between commits, the id of its content after the change. */
  now?: string;
}

/** How a working tree differs from its last commit. Ignored files and the insides of submodules are left out. */
export interface Worktree {
  /** Absent before the first commit. */
  head?: string;
  files: ChangedFile[];
}

const STATUS = ['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '-uno'];
const UNTRACKED = ['ls-files', '-z', '--others', '--exclude-standard'];
const DEADLINE = { timeoutMs: 5000 };
const MAX_HASHED_BYTES = 4 * 1024 * 1024;

const idOf = (id: string | undefined): string | undefined => (id && /[^0]/.test(id) ? id : undefined);

function changeOf(letters: string): ChangedFile['change'] {
  if (letters.includes('D')) return 'deleted';
  return letters.includes('A') ? 'added' : 'modified';
}

function parseStatus(output: string): Worktree {
  const worktree: Worktree = { files: [] };
  for (const entry of output.split('\0')) {
    const fields = entry.split(' ');
    const [kind, letters = ''] = fields;
    if (letters === 'branch.oid' && fields[2] !== '(initial)') worktree.head = fields[2];
    else if (kind === '1')
      worktree.files.push({ path: fields.slice(8).join(' '), change: changeOf(letters), was: idOf(fields[6]) });
    else if (kind === 'u')
      worktree.files.push({ path: fields.slice(10).join(' '), change: 'modified', was: idOf(fields[8]) });
  }
  return worktree;
}

/** `git status` passes files through the repository's filters, which are programs that the agent can choose. */
async function withoutLocalFilters(root: string): Promise<string[]> {
  const { stdout } = await git(root, ['config', '--show-scope', '--name-only', '--get-regexp', '^filter\\.']);
  const names = new Set([...stdout.matchAll(/^(?:local|worktree)\t(filter\..*)\.\w+$/gm)].map((match) => match[1]));
  return [...names].flatMap((name) =>
    ['clean=', 'process=', 'required=false'].flatMap((off) => ['-c', `${name}.${off}`]),
  );
}

/** `git status` would search for new files only after it has compared the tracked ones, so the two run side by side. */
async function readWorktree(root: string): Promise<Worktree | undefined> {
  const [tracked, untracked] = await Promise.all([
    withoutLocalFilters(root).then((options) =>
      git(root, [...options, ...STATUS, '--ignore-submodules=dirty'], DEADLINE),
    ),
    git(root, UNTRACKED, DEADLINE),
  ]);
  if (tracked.status !== 0 || untracked.status !== 0) return undefined;
  const { head, files } = parseStatus(tracked.stdout);
  const added = untracked.stdout
    .split('\0')
    .filter(Boolean)
    .map((path): ChangedFile => ({ path, change: 'untracked' }));
  return { head, files: [...files, ...added] };
}

const looks = new WeakMap<object, Map<string, Promise<Worktree | undefined>>>();

/** All who ask about the same `event` object share one `git status`. Undefined if git could not say. */
export function worktreeAt(event: object, root: string): Promise<Worktree | undefined> {
  const known = looks.get(event) ?? new Map<string, Promise<Worktree | undefined>>();
  const look = known.get(root) ?? readWorktree(root);
  looks.set(event, known.set(root, look));
  return look;
}

/** The files that differ between two commits. Without `from`, every file of `to` is new. */
export async function changesBetween(
  root: string,
  from: string | undefined,
  to: string,
): Promise<ChangedFile[] | undefined> {
  const start = from ?? createHash(algorithmOf(to)).update('tree 0\0').digest('hex');
  const { status, stdout } = await git(root, ['diff-tree', '-r', '-z', '--no-renames', start, to], DEADLINE);
  if (status !== 0) return undefined;
  return [...stdout.matchAll(/:\d+ \d+ (\w+) (\w+) (\w)\0([^\0]+)\0/g)].map(([, was, now, letter = '', path = '']) => ({
    path,
    change: changeOf(letter),
    was: idOf(was),
    now: idOf(now),
  }));
}

const algorithmOf = (anyId = ''): string => (anyId.length === 64 ? 'sha256' : 'sha1');

export const blobId = (bytes: Buffer, head?: string): string =>
  createHash(algorithmOf(head)).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');

/** The id that git would give the file's bytes, in the format of `head`. A huge file is known by its size and time. */
export function contentId(path: string, head?: string): string | undefined {
  return ifPossible(() => {
    const stats = lstatSync(path);
    if (!stats.isSymbolicLink() && (!stats.isFile() || stats.size > MAX_HASHED_BYTES))
      return `${stats.size}@${stats.mtimeMs}`;
    return blobId(stats.isFile() ? readFileSync(path) : readlinkSync(path, 'buffer'), head);
  });
}

/** When a file was last written or moved. For one that is gone, when its folder last changed. */
export function changedAt(path: string): number {
  const stats = ifPossible(() => lstatSync(path, { throwIfNoEntry: false }));
  return stats?.ctimeMs ?? (path === dirname(path) ? 0 : changedAt(dirname(path)));
}
