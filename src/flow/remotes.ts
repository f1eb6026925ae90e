import type { SendEffect } from '../event/effect.ts';
import { type Destination, destinationOfUrl, repositoryName } from '../scan/destinations.ts';
import type { Digest } from '../scan/secrets/fingerprint.ts';
import type { Situation } from '../session/decider.ts';
import { gitFor } from '../session/past.ts';
import type { State, StateReader } from '../session/state.ts';
import type { Git } from '../system/git.ts';

const REMOTES = 'flow.remotes';

/** Stands for the repository that a forge's client picks by itself inside the project. No real name has a space. */
export const THIS_REPOSITORY = 'this project’s repository';

const isLocalPath = (url: string): boolean => /^(?:file:|[./~])/.test(url) || !url.includes(':');

async function remotesOf(git: Git, folder: string): Promise<{ name: string; url: string; pushes: boolean }[]> {
  const { stdout } = await git(folder, ['remote', '--verbose']);
  const rows = [...stdout.matchAll(/^(\S+)\t(.+) \((fetch|push)\)/gm)];
  return rows.map(([, name = '', url = '', use]) => ({ name, url, pushes: use === 'push' }));
}

/** A repository on any git host. */
export function repositoryAt(url: string): Destination | undefined {
  const found = isLocalPath(url) ? undefined : destinationOfUrl(url);
  const path = /([\w.-]+\/[\w.-]+)\/?$/.exec(url)?.[1];
  return found?.kind === 'host' && path ? { kind: 'repository', name: repositoryName(path), host: found.name } : found;
}

const ownKeys = ({ name, host = name }: Destination): string[] => [
  `own ${host} ${name}`,
  `own ${host} ${host}`,
  `own  ${name}`,
];

/** The remotes that a session starts with are the project's own; one that the agent adds or repoints later is not. */
export async function noteOwnRemotes({
  state,
  place,
  digest,
  past,
}: Situation): Promise<((state: State) => void) | undefined> {
  if (state.get(REMOTES) !== undefined) return undefined;
  const remotes = place.gitDir ? await remotesOf(gitFor({ past }), place.root) : [];
  const keys = new Set(remotes.flatMap(({ url }) => repositoryAt(url) ?? []).flatMap(ownKeys));
  return (next) => next.set(REMOTES, '', next.get<string[]>(REMOTES) ?? [...keys].map((key) => digest(key)));
}

/** Whether a destination is one of the project's own repositories, or the forge's front door. */
export function isOwnRemote(state: StateReader, { kind, name, host }: Destination, digest: Digest): boolean {
  if (name === THIS_REPOSITORY) return true;
  const forge = name.replace(/^api\./, '');
  const key = kind === 'host' ? `own ${forge} ${forge}` : `own ${host ?? ''} ${name}`;
  return state.get<string[]>(REMOTES)?.includes(digest(key)) ?? false;
}

/** The URLs that a git command reaches through a remote's name. The same call may just have added the remote. */
export async function remoteUrls(
  { analysis, place, past }: Situation,
  { gitRemote, repository, purpose }: SendEffect,
): Promise<string[]> {
  const [git, folder] = [gitFor({ past }), repository ?? place.root];
  const pushRemote = async (): Promise<string | undefined> =>
    /^\*(.+)/m.exec((await git(folder, ['branch', '--list', '--format=%(HEAD)%(push:remotename)'])).stdout)?.[1];
  const name = gitRemote ?? (await pushRemote()) ?? 'origin';
  const added = analysis.statements.flatMap(({ argv }) => {
    const [verb, remote, url] = argv.slice(argv.indexOf('remote') + 1).filter((word) => !word.startsWith('-'));
    return argv.includes('remote') && (verb === 'add' || verb === 'set-url') && remote === name ? (url ?? []) : [];
  });
  if (added.length) return added;
  const remotes = (await remotesOf(git, folder)).filter(
    (remote) => remote.name === name && remote.pushes === (purpose === 'push'),
  );
  return remotes.map(({ url }) => url);
}
