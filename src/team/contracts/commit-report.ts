import { GatelogError } from '../../event/error.ts';
import type { SessionSummary } from '../../ledger/session-summary.ts';
import { type Outcome, outcomesOf } from '../../outcomes/gate.ts';
import { ALARMS } from '../alerts/problems.ts';
import type { Store, TeamDb } from '../store/store.ts';
import { FINDINGS } from '../witnesses/match.ts';
import type { CommitReport } from './protocol.ts';
import { serverContracts } from './verify.ts';

const MAX_SESSIONS = 100;

/** A device's word that the server verified something counts only if the server remembers doing so. */
async function isDisowned(
  db: TeamDb,
  device: string | null,
  { name, operation = '', status }: Outcome,
): Promise<boolean> {
  if (status !== 'verified') return false;
  const own = db
    .selectFrom('verdicts')
    .select('verdict')
    .where('device', '=', device)
    .where('operation', '=', operation);
  return (await own.where('contract', '=', name).executeTakeFirst())?.verdict !== 'verified';
}

/** What the witnessed records say of the sessions behind a commit, by the same rules as a laptop's gate. */
export async function reportOnCommit({ db, queries }: Store, workspace: string, commit: string): Promise<CommitReport> {
  const [from, to] = [commit.toLowerCase(), `${commit.toLowerCase()}g`];
  const sessions = await db
    .selectFrom('commits as c')
    .innerJoin('logs as l', 'l.id', 'c.log')
    .innerJoin('sessions as s', (join) => join.onRef('s.log', '=', 'c.log').onRef('s.session', '=', 'c.session'))
    .select(['c.log', 'c.session', 'l.device', 's.summary'])
    .where('l.workspace', '=', workspace)
    .where('c.hash', '>=', from)
    .where('c.hash', '<', to)
    .limit(MAX_SESSIONS + 1)
    .execute();
  if (sessions.length > MAX_SESSIONS)
    throw new GatelogError('bad-input', `More than ${MAX_SESSIONS} sessions name this commit.`, 'Give its whole hash.');
  const findings = await db
    .selectFrom('sightings')
    .select('id')
    .where('workspace', '=', workspace)
    .where('tip', '>=', from)
    .where('tip', '<', to)
    .where('status', 'in', FINDINGS)
    .where('acknowledger', 'is', null)
    .execute();
  const alarms = await db
    .selectFrom('problems')
    .select('kind')
    .where('workspace', '=', workspace)
    .where('subject', 'in', ['', ...sessions.flatMap(({ device }) => device ?? [])])
    .where('kind', 'in', ALARMS)
    .where('since', 'is not', null)
    .execute();
  const report = {
    sessions: sessions.length,
    outcomes: 0,
    failing: 0,
    gaps: 0,
    findings: findings.length,
    alarms: alarms.length,
  };
  const onServer = new Set((await serverContracts(db, workspace)).map(({ name }) => name));
  for (const { log, session, device, summary } of sessions) {
    report.gaps += (JSON.parse(summary) as SessionSummary).gaps;
    for (const outcome of await outcomesOf(queries, { log, session })) {
      const isOurs = outcome.kind === 'operation' && onServer.has(outcome.name);
      report.outcomes++;
      report.failing += Number(outcome.fails || (isOurs && (await isDisowned(db, device, outcome))));
    }
  }
  return report;
}
