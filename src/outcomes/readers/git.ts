import type { ReadBacks } from '../../policy/contract.ts';
import { hostOfCopy } from '../../shell/address.ts';
import { git as run } from '../../system/git.ts';
import { Remotes } from '../claims/remotes.ts';
import {
  type Access,
  barred,
  fillAs,
  fillCommit,
  met,
  outage,
  type Reader,
  respectAirgap,
  type Sight,
  unmet,
} from './reader.ts';

/** The name of a branch or a tag, with none of the syntax of revisions. */
const REF = /^(?![-/]|.*(\.\.|@\{))[^\s~^:?*[\\]+$/;

async function localTip(folder: string, ref: string): Promise<string | undefined> {
  for (const name of [`refs/heads/${ref}`, `refs/tags/${ref}`]) {
    const { status, stdout } = await run(folder, ['rev-parse', '--quiet', '--verify', `${name}^{commit}`]);
    if (status === 0) return stdout.trim();
    if (status !== 1) throw outage('Git could not read the repository.');
  }
  return undefined;
}

async function remoteTip(folder: string, ref: string, remote: string, access: Access): Promise<string | undefined> {
  const remotes = await Remotes.of(folder, { git: run });
  if (!remotes) throw outage('Git could not read the repository.');
  if (!remotes.names().includes(remote)) throw barred(`The repository has no remote ${remote}.`);
  const url = remotes.urlOf(remote);
  if (url.includes(':') && !url.startsWith('file:')) respectAirgap(access, hostOfCopy(url));
  const tips = await remotes.ask(remote);
  if (!tips) throw outage(`The remote ${remote} did not answer.`);
  return tips.get(ref);
}

async function holding(folder: string, tip: string, commit: string, where: string): Promise<Sight> {
  const has = met(`${where} has commit ${commit}.`);
  if (tip.startsWith(commit)) return has;
  if ((await run(folder, ['cat-file', '-e', tip])).status !== 0)
    throw outage(`${where} is at a commit that is not here. Fetch it.`);
  // With the tip here, so is every commit under it.
  const { status } = await run(folder, ['merge-base', '--is-ancestor', `${commit}^{commit}`, tip]);
  if (status === undefined) throw outage('Git could not read the repository.');
  return status === 0 ? has : unmet(`${where} does not have commit ${commit}.`, tip);
}

export const git: Reader<ReadBacks['git']> = {
  basis: ({ remote }) => (remote ? 'witnessed' : 'reproduced'),
  prepare(readBack, values, folder) {
    const { remote, exists = true } = readBack;
    const ref = fillAs(readBack.ref, values, REF, 'the name of a branch or a tag').replace(/^refs\/(heads|tags)\//, '');
    const commit = fillCommit(readBack.commit, values);
    const where = remote ? `${ref} on ${remote}` : ref;
    return async (access) => {
      const tip = await (remote ? remoteTip(folder, ref, remote, access) : localTip(folder, ref));
      if (!tip) return (exists ? unmet : met)(`There is no ${where}.`);
      if (commit) return holding(folder, tip, commit, where);
      return (exists ? met : unmet)(`There is ${where}.`);
    };
  },
};
