import type { DiscardEffect, Discarded } from '../../event/effect.ts';
import type { Args } from '../args.ts';
import type { Invocation } from '../invocation.ts';
import { isKnown } from '../unknowns.ts';

type Verb = (call: Invocation, args: Args) => void;

const LIKE_A_PATH = /^(\.|:\/)|\*|\/$|\.[a-z]{1,5}$/;
const LIKE_A_BRANCH =
  /\w\.{2,3}\w|^(origin|upstream|feat(ure)?|(hot|bug)?fix|chore|release|dependabot|renovate)\/|\d\.x$/;

const keyOf = (call: Invocation, what: string): string => `${call.frame.remote?.name} ${call.frame.scope.cwd} ${what}`;

/** What the call itself has done to the repository, which a look at it now would miss. */
export const noteOf = (call: Invocation, what: string): string | undefined =>
  call.frame.trace.notes.get(keyOf(call, what));

export function note(call: Invocation, what: string, value = 'yes'): void {
  call.frame.trace.notes.set(keyOf(call, what), value);
}

export function discard(call: Invocation, what: Discarded, more: Partial<DiscardEffect> = {}): undefined {
  const saved = noteOf(call, `saved ${what === 'unstaged' ? 'changes' : what}`);
  const { path, remote } = call.locate('.');
  if (saved || (remote && call.frame.remote?.fresh && what !== 'remote-branch')) return undefined;
  // A path that cannot be known could be any.
  const paths = more.paths?.length && more.paths.every(isKnown) ? more.paths : undefined;
  call.emit({
    kind: 'discard',
    repository: call.show(path),
    what,
    ...more,
    paths,
    ref: more.ref && call.show(more.ref),
    remote,
  });
  return undefined;
}

function noteSaved(call: Invocation, untracked: boolean): void {
  if (call.frame.conditional) return;
  note(call, 'saved changes');
  if (untracked) note(call, 'saved untracked');
}

/** Puts files back as they were. The files that are named get written, whatever else is lost. */
function restoreFiles(call: Invocation, what: Discarded, paths: string[]): void {
  discard(call, what, { paths });
  for (const path of paths) if (!call.isFolder(path)) call.write(path, '', { change: 'edit' });
}

function isPath(call: Invocation, operand: string): boolean {
  const exists = call.frame.trace.disk.entry(call.locate(operand).path) !== undefined;
  return exists || (LIKE_A_PATH.test(operand) && !LIKE_A_BRANCH.test(operand));
}

function checkout(call: Invocation, args: Args): void {
  const { operands, dashes } = args;
  const branch = args.value('-b -B');
  const [first = ''] = operands;
  if (args.has('-p --patch --ours --theirs')) return;
  if (args.has('-B') && first) discard(call, 'branch', { ref: branch });
  const pathsFrom = dashes ?? (branch || !first ? operands.length : isPath(call, first) ? 0 : 1);
  if (pathsFrom < operands.length) restoreFiles(call, pathsFrom ? 'changes' : 'unstaged', operands.slice(pathsFrom));
  else if (args.has('-f --force')) discard(call, 'changes');
  if (pathsFrom >= operands.length && first !== '-' && (branch ?? first)) note(call, 'branch', branch ?? first);
}

/** Undoing the diff that the call has just printed discards what the diff shows. One kept in a file is not lost. */
export function undoPatch(call: Invocation, args: Args): void {
  const paths = noteOf(call, `diff ${call.stdin}`);
  if (paths !== undefined && args.has('-R --reverse') && !args.has('--check --stat --cached'))
    discard(call, 'changes', { paths: paths.split('\n').filter(Boolean) });
}

/** The output of `git diff`, noted if it shows uncommitted work. */
export function diffOf(call: Invocation, { operands, dashes }: Args): string {
  const output = call.unknowns.add({ label: '$(…)', sources: [] });
  const named = operands.filter((operand) => operand !== 'HEAD');
  const comparesCommits = operands.slice(0, dashes).some((operand) => operand !== 'HEAD' && !isPath(call, operand));
  if (!comparesCommits) note(call, `diff ${output}`, named.join('\n'));
  return output;
}

function branch(call: Invocation, args: Args): void {
  const deletes = args.has('-D') || (args.has('-d --delete') && args.has('-f --force'));
  // Forced onto another commit, a branch leaves its own behind.
  const moved = args.has('-f --force') && !args.has('-m -c --move --copy') ? args.operands.slice(0, 1) : [];
  if (args.has('-r --remotes')) return;
  for (const ref of deletes ? args.operands : moved) discard(call, 'branch', { ref });
}

function stash(call: Invocation, args: Args): void {
  const [action = 'push', ref] = args.operands;
  if (action === 'clear' || action === 'drop') {
    if (action === 'clear' || !noteOf(call, 'stashed'))
      discard(call, 'stash', { ref: action === 'drop' ? (ref ?? '0') : undefined });
    return;
  }
  if (action === 'pop' || action === 'apply')
    for (const what of ['changes', 'untracked']) note(call, `saved ${what}`, '');
  if (action === 'apply') note(call, 'stashed');
  const whole = action === 'save' || (action === 'push' && args.operands.length < 2);
  if (whole && !args.has('-p -k --patch --keep-index --staged'))
    noteSaved(call, args.has('-u -a --include-untracked --all'));
}

const rewritesHistory: Verb = (call, args) => {
  if (!args.has('--analyze --version')) discard(call, 'history');
};

/** What git's verbs do to the local repository. */
export const LOCAL_VERBS: Record<string, Verb> = {
  checkout,
  branch,
  stash,
  apply: undoPatch,
  reset: (call, args) => {
    if (!args.has('--hard --har --ha')) return;
    discard(call, 'changes');
    const [ref = 'HEAD'] = args.operands;
    if (!/^(HEAD|@)$/.test(ref)) discard(call, 'commits', { ref });
  },
  restore: (call, args) => {
    const staged = args.has('-S --staged');
    if (args.has('-p --patch --ours --theirs') || (staged && !args.has('-W --worktree'))) return;
    restoreFiles(call, staged ? 'changes' : 'unstaged', args.operands);
  },
  switch: (call, args) => {
    if (args.has('-f --force --discard-changes')) discard(call, 'changes');
    if (args.has('-C --force-create') && args.operands[1]) discard(call, 'branch', { ref: args.operands[0] });
    if (args.operands[0] && args.operands[0] !== '-') note(call, 'branch', args.operands[0]);
  },
  'checkout-index': (call, args) => args.has('-f --force') && discard(call, 'unstaged', { paths: args.operands }),
  'read-tree': (call, args) => args.has('--reset') && args.has('-u') && discard(call, 'changes'),
  clean: (call, args) => {
    if (args.has('-i --interactive')) return;
    if (!args.has('-X')) discard(call, 'untracked', { paths: args.operands });
    if (args.has('-x -X')) discard(call, 'ignored', { paths: args.operands });
  },
  rm: (call, args) => {
    if (args.has('--cached')) return;
    if (args.has('-f --force') && args.has('-r')) discard(call, 'changes', { paths: args.operands });
    for (const path of args.operands) call.delete(path, { recursive: args.has('-r') });
  },
  mv: (call, { operands }) => {
    const copiedTo = call.show(call.locate(operands.at(-1) ?? '.').path);
    for (const path of operands.slice(0, -1)) call.delete(path, { recursive: true, copiedTo });
  },
  add: (call, args) => {
    if (args.has('-A --all') || args.operands[0] === '.') note(call, 'added');
    // A file that is added although it is ignored goes out with the next push.
    if (args.has('-f --force')) note(call, 'forced in', call.unknowns.derive(call.input(args.operands)));
  },
  rebase: (call, args) => args.values('-x --exec').map((script) => call.with({ decidesStatus: false }).shell(script)),
  clone: (call, { operands: [, folder = ''] }) => call.write(folder, '', { change: 'create' }),
  bisect: (call) => call.args.includes('run') && call.run(call.args.slice(call.args.indexOf('run') + 1)),
  commit: (call, args) => {
    const added = noteOf(call, 'added') !== undefined;
    if (added || args.has('-a --all')) noteSaved(call, added);
  },
  worktree: (call, args) => {
    const [action, path] = args.operands;
    if (action === 'add' && path) call.write(path, '', { change: 'create' });
    if (action === 'remove' && path && args.has('-f --force')) discard(call.with({ cwd: path }), 'worktree');
  },
  submodule: (call, args) =>
    args.has('-f --force') &&
    /^(deinit|update)$/.test(args.operands[0] ?? '') &&
    discard(call, 'changes', { paths: args.operands.slice(1) }),
  'update-ref': (call, args) => {
    const ref = /^(?:refs\/heads\/(.+)|(HEAD))$/.exec(args.operands[0] ?? '');
    if (args.has('-d') && args.operands[0] === 'refs/stash') discard(call, 'stash');
    else if (args.has('-d') && ref) discard(call, 'branch', { ref: ref[1] ?? 'HEAD' });
  },
  reflog: (call, args) => {
    const atOnce = /^(now|all|0)/.test(args.value('--expire --expire-unreachable') ?? '');
    if (atOnce || /^(delete|drop)$/.test(args.operands[0] ?? '')) discard(call, 'history');
  },
  gc: (call, args) => /^(now|all)$/.test(args.value('--prune') ?? '') && discard(call, 'history'),
  prune: rewritesHistory,
  'filter-branch': rewritesHistory,
  'filter-repo': rewritesHistory,
};
