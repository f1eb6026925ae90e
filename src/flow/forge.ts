import type { SendEffect, Statement } from '../event/effect.ts';
import { type Destination, isForge, repositoryName } from '../scan/destinations.ts';
import type { Situation } from '../session/decider.ts';
import { findRepository } from '../system/repository.ts';
import { remoteUrls, repositoryAt, THIS_REPOSITORY } from './remotes.ts';

export const isForgeClient = (program: string): boolean => program === 'gh' || program === 'glab';

/** The repository that a command names: in its arguments, in a variable, or as the one to create. */
function namedRepository({ event }: Situation, send: SendEffect, argv: string[]): string | undefined {
  const [, command, verb, operand = ''] = argv;
  if (command === 'repo' && verb === 'create') return `a new repository ${operand.replace(/^-.*/, '')}`.trim();
  const text =
    'call' in event && typeof event.call === 'object' && event.call.action.kind === 'shell'
      ? event.call.action.command
      : '';
  return send.repository ?? /\bGH_REPO=["']?([\w./-]+)/.exec(text)?.[1];
}

/** Where `gh` or `glab` goes: to the repository of its folder, unless it is given another. A gist belongs to none. */
export async function forgeDestinations(
  situation: Situation,
  send: SendEffect,
  { argv, cwd }: Statement,
): Promise<Destination[]> {
  const { host } = send;
  if (argv.slice(1, 5).some((word) => /^(?:gist|snippet|\/?gists(?:\/.*)?)$/.test(word)))
    return [{ kind: 'host', name: `gist.${host}` }];
  const named = namedRepository(situation, send, argv);
  if (named) return [{ kind: 'repository', name: repositoryName(named.split('/').slice(-2).join('/')), host }];
  const elsewhere = cwd === undefined ? undefined : findRepository(cwd);
  if (host && !isForge(host)) return [{ kind: 'host', name: host }];
  if (!elsewhere || elsewhere.commonDir === situation.place.gitDir)
    return [{ kind: 'repository', name: THIS_REPOSITORY, host }];
  const urls = await remoteUrls(situation, { ...send, repository: elsewhere.root, gitRemote: 'origin' });
  return urls.flatMap((url) => repositoryAt(url) ?? []);
}
