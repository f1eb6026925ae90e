import { hostOfCopy, isUrl } from '../address.ts';
import { Args } from '../args.ts';
import type { Invocation, Programs } from '../invocation.ts';
import { diffOf, discard, LOCAL_VERBS, note, noteOf, undoPatch } from './git-local.ts';

const GLOBAL_VALUED = '-C -c --git-dir --work-tree --namespace --exec-path --config-env';
const VALUED =
  '-m -F -o -b -B -e -s -S -G -L -n -x --exec --message --file --push-option --source --exclude --repo --receive-pack --depth --branch --format --pretty';
const CURRENT_BRANCH = '$(current branch)';

/** Which short options take no value, for the verbs where `VALUED` would be wrong. */
const SWITCHES: Record<string, RegExp> = {
  push: / -[mnse]\b/g,
  clean: / -[nx]\b/g,
  checkout: / -[mn]\b/g,
  switch: / -m\b/g,
  restore: / -[Sm]\b/g,
  branch: / -[mn]\b/g,
  rm: / -n\b/g,
  prune: / -n\b/g,
  reflog: / -n\b/g,
  grep: / -[nFoLGs]\b/g,
};

/** Contacts a remote, given by name or by address. */
function contact(call: Invocation, remote: string | undefined, purpose: 'push' | 'fetch'): undefined {
  const added = remote && noteOf(call, `remote ${remote}`);
  const address = added || remote;
  if (address && /^(\.{0,2}\/|\.$|file:)/.test(address)) return undefined;
  const host = address && hostOfCopy(address);
  const repository = call.show(call.frame.scope.cwd);
  const where = host ? { url: call.show(address) } : { gitRemote: address && call.show(address) };
  call.send(host && isUrl(address) ? address : host, (purpose === 'push' && noteOf(call, 'forced in')) || '', {
    purpose,
    carries: purpose === 'push',
    repository,
    ...where,
  });
  return undefined;
}

function push(call: Invocation, args: Args): undefined {
  const [remote = args.value('--repo'), ...refspecs] = args.operands;
  contact(call, remote, 'push');
  const lease = args.has('--force-with-lease') && !args.has('-f --force');
  const forced = args.has('-f --force --force-with-lease');
  if (args.has('--mirror --prune') || (forced && args.has('--all --branches')))
    return discard(call, 'remote-branch', { ref: '*' });
  for (const refspec of refspecs.length || args.has('--tags') ? refspecs : ['HEAD']) {
    if (!forced && !args.has('-d --delete') && !/^[+:]./.test(refspec)) continue;
    const name = refspec.slice(refspec.indexOf(':') + 1).replace(/^\+?(refs\/heads\/)?/, '');
    const current = /^(HEAD|@)$/.test(name) || call.unknowns.in(name).some(({ label }) => label === CURRENT_BRANCH);
    discard(call, 'remote-branch', { ref: current ? noteOf(call, 'branch') : call.show(name), lease });
  }
  return undefined;
}

function query(call: Invocation, verb: string, args: Args): string | undefined {
  const { disk } = call.frame.trace;
  const [first = '', second = ''] = args.operands;
  if (args.has('--show-current --abbrev-ref') || verb === 'symbolic-ref')
    return call.unknowns.add({ label: CURRENT_BRANCH, sources: [] });
  if (verb === 'rev-parse' && args.has('--show-toplevel --git-dir')) {
    const top = disk.holder(call.frame.scope.cwd, '.git') ?? call.frame.scope.cwd;
    return args.has('--git-dir') ? `${top}/.git` : top;
  }
  if (verb === 'ls-files' && !args.options.some(([name]) => name !== '-z'))
    return `${args.operands.map((glob) => `**/${glob}`).join('\n') || '**/*'}\n`;
  if (verb.startsWith('credential') && /^(fill|get)$/.test(first)) return call.secret('a password that git keeps');
  if (verb === 'show' || verb === 'cat-file')
    return call.input(args.operands.flatMap((operand) => /^[^:]*:(.+)/.exec(operand)?.[1] ?? []));
  if (verb === 'diff' && args.has('--no-index')) return call.unknowns.derive(call.input(args.operands));
  if (verb === 'diff') return diffOf(call, args);
  if (verb === 'log' && args.has('-p --patch') && args.dashes !== undefined)
    return call.unknowns.derive(call.input(args.operands.slice(args.dashes)));
  if (verb === 'grep' && args.has('--no-index --untracked') && !args.has('-l -c -q'))
    return call.unknowns.derive(call.input(args.operands.slice(1)));
  if (verb === 'remote' && /^(add|set-url)$/.test(first)) note(call, `remote ${second}`, args.operands[2] ?? '');
  return undefined;
}

function git(outer: Invocation): string | undefined {
  const global = outer.parse(GLOBAL_VALUED, { leading: true });
  const [verb = '', ...rest] = global.operands;
  outer.spell([outer.argv[0] ?? '', ...global.operands]);
  const tree = global.value('--work-tree') ?? outer.variable('GIT_WORK_TREE');
  const call = [...global.values('-C'), tree].reduce((place, cwd) => place.with({ cwd }), outer);
  const alias = global
    .values('-c')
    .find((setting) => setting.startsWith(`alias.${verb}=`))
    ?.replace(/^[^=]*=/, '');
  if (alias) return call.shell(`${alias.startsWith('!') ? alias.slice(1) : `git ${alias}`} "$@"`, ['sh', ...rest]);
  const switches = Object.hasOwn(SWITCHES, verb) ? SWITCHES[verb] : undefined;
  const args = new Args(rest, switches ? ` ${VALUED}`.replace(switches, '') : VALUED);
  if (args.rehearses(/^(push|clean|rm|prune|reflog)$/.test(verb) ? '-n -h' : '-h') || global.has('--help'))
    return undefined;
  if (verb === 'push') return push(call, args);
  if (/^(fetch|pull|clone|ls-remote)$/.test(verb)) contact(call, args.operands[0], 'fetch');
  if (verb === 'submodule' && args.operands[0] === 'foreach')
    return call.shell(rest.slice(rest.indexOf(args.operands[1] ?? '')).join(' '));
  if (Object.hasOwn(LOCAL_VERBS, verb)) LOCAL_VERBS[verb]?.(call, args);
  return query(call, verb, args);
}

export const GIT: Programs = {
  git,
  patch: (call) => void undoPatch(call, call.parse('-i -p -d')),
  'bfg git-filter-repo': (call) => (call.parse().rehearses('--analyze') ? undefined : discard(call, 'history')),
};
