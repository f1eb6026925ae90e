import { existsSync } from 'node:fs';
import { GatelogError } from '../../event/error.ts';
import { asText } from '../../event/json.ts';
import { newTally, type Transcript } from '../../event/transcript.ts';
import { openCommitments } from '../../evidence/reveal.ts';
import { usageByPrompt } from '../../evidence/usage.ts';
import { transcriptsIn } from '../../hosts/transcripts.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import { findRecord, findRecords } from '../../ledger/query-records.ts';
import type { Queries } from '../../ledger/tables.ts';
import { found } from '../route.ts';
import type { Revealed, Usage } from '../schemas/evidence.ts';
import type { Session } from '../schemas/sessions.ts';

const MAX_SHOWN = 200_000;
/** The records that name their session's transcript. An imported session has no start. */
const NAMING_TYPES = ['session.started', 'reply.finished'];
/** A prompt's line in the transcript may be a little older than its record. */
const SLACK_MS = 10_000;

/** Where the session's records say that it is, or else wherever the hosts keep one of its name. */
async function transcriptsOf(db: Queries, session: string): Promise<Transcript[]> {
  const naming = await Promise.all(
    NAMING_TYPES.map((type) => findRecords(db, { log: LOCAL_LOG, session, type }, { limit: 1, order: 'desc' })),
  );
  const named = naming
    .flat()
    .flatMap(({ agent, details }) => (!agent && asText(details?.transcript)) || [])
    .filter(existsSync);
  return named.length > 0 ? transcriptsIn(named) : (await transcriptsIn()).filter(({ path }) => path.includes(session));
}

/** A fork's transcript starts with a copy of another session, whose prompts are not its own. */
export async function usageOf(db: Queries, { session, started }: Session): Promise<Usage> {
  const all = usageByPrompt(await transcriptsOf(db, session), newTally());
  const own = all.filter((each) => each.session === session && Date.parse(each.time) >= Date.parse(started) - SLACK_MS);
  // `asked` holds the prompt's text.
  return { prompts: own.map(({ asked: _, ...spent }) => spent) };
}

export async function revealRecord(db: Queries, seq: number): Promise<Revealed> {
  const record = found(await findRecord(db, LOCAL_LOG, seq), 'record');
  const salted = db.selectFrom('details').select('salt').where('log', '=', LOCAL_LOG).where('seq', '=', seq);
  const { salt } = (await salted.executeTakeFirst()) ?? {};
  if (salt === undefined) {
    throw new GatelogError('not-found', 'The salt of this record was erased.', 'Its text can no longer be checked.');
  }
  const transcripts = record.session === undefined ? [] : await transcriptsOf(db, record.session);
  const fields = openCommitments(record, salt, transcripts).map(({ field, content, matches }) => {
    const text = typeof content === 'string' ? content : (JSON.stringify(content, null, 2) as string | undefined);
    return {
      field,
      matches,
      text: text?.slice(0, MAX_SHOWN),
      length: text && text.length > MAX_SHOWN ? text.length : undefined,
    };
  });
  return { fields };
}
