// What a device asks the server about outcomes.
import { codeOf, messageOf } from '../../event/error.ts';
import { clip, plain } from '../../event/words.ts';
import type { ReadBackQuestion, ReadBackReply } from '../../session/team.ts';
import type { Home } from '../../system/home.ts';
import { type CommitReport, commitReport, hashOfContract, verificationReply } from '../contracts/protocol.ts';
import { requireMembership } from './check-in.ts';
import { exchange, type Server } from './client.ts';

/** The server's one look takes ten seconds at most. */
const READ_BACK_MS = 12_000;
const REPORT_MS = 30_000;

export async function readBack(home: Home, { contract, ...asked }: ReadBackQuestion): Promise<ReadBackReply> {
  try {
    const body = { ...asked, contract: contract.name, hash: hashOfContract(contract) };
    const asking = { path: '/me/verifications', body, reply: verificationReply, withinMs: READ_BACK_MS };
    const { is, finding } = await exchange(requireMembership(home), asking);
    return { is, finding: plain(clip(finding, 2000)) };
  } catch (error) {
    const mayPass = codeOf(error) === 'unavailable' || codeOf(error) === 'too-many';
    return { is: mayPass ? 'unseen' : 'barred', finding: plain(messageOf(error)) };
  }
}

export const askAboutCommit = (server: Server, commit: string): Promise<CommitReport> =>
  exchange(server, { path: `/me/commits/${encodeURIComponent(commit)}`, reply: commitReport, withinMs: REPORT_MS });
