// `gatelog gate --commit`: the gate, from what a team's server has witnessed.
import { GatelogError } from '../event/error.ts';
import { count } from '../event/words.ts';
import type { Home } from '../system/home.ts';
import { type CommitReport, commitHash } from '../team/contracts/protocol.ts';
import { requireMembership } from '../team/device/check-in.ts';
import type { Server } from '../team/device/client.ts';
import { askAboutCommit } from '../team/device/outcomes.ts';

export interface CommitQuestion {
  commit: string;
  server?: string;
  allowUnrecorded?: boolean;
}

export type CommitGate = CommitReport & { ok: boolean; commit: string };

/** A joined device's key goes to the server that it joined, and to no other. */
function serverOf(home: Home, url?: string): Server {
  if (url === undefined) return requireMembership(home);
  const key = process.env.GATELOG_KEY?.trim();
  if (key) return { url, key };
  throw new GatelogError('bad-input', '--server needs a device key.', 'Put one in GATELOG_KEY.');
}

export async function gateOfCommit(
  home: Home,
  { commit, server, allowUnrecorded = false }: CommitQuestion,
): Promise<CommitGate> {
  if (!commitHash.safeParse(commit).success)
    throw new GatelogError('bad-input', '--commit takes a hash.', 'Give what `git rev-parse HEAD` prints.');
  const report = await askAboutCommit(serverOf(home, server), commit);
  const ok = report.failing + report.findings + report.alarms === 0 && (report.sessions > 0 || allowUnrecorded);
  return { ok, commit, ...report };
}

export function commitLines({ ok, commit, sessions, outcomes, failing, findings, alarms, gaps }: CommitGate): string[] {
  return [
    `The gate ${ok ? 'passes' : 'fails'} for ${commit}.`,
    sessions > 0
      ? `Checked ${count(outcomes, 'outcome')} of ${count(sessions, 'session')}: ${failing} open, contradicted or unsupported.`
      : `No witnessed session made this commit.${ok ? '' : ' If an agent did, run gatelog sync on its device. If a person did, give --allow-unrecorded.'}`,
    findings > 0 && `Witnesses have ${count(findings, 'open finding')} about how it reached the repository.`,
    alarms > 0 && `Its devices' logs have ${count(alarms, 'open alarm')}.`,
    gaps > 0 && `Its sessions tell of ${count(gaps, 'gap')}, where something went unrecorded or unchecked.`,
  ].filter((line) => line !== false);
}
