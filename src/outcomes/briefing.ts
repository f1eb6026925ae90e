import { clip, plain } from '../event/words.ts';
import { CLOSED, type OperationRow } from '../ledger/outcome-rows.ts';
import type { Sqlite } from '../ledger/sqlite.ts';
import type { ReviewRow } from '../ledger/tables.ts';
import type { Policy } from '../policy/policy.ts';
import type { Boundary } from '../policy/schema.ts';
import type { Situation, WideDecider } from '../session/decider.ts';
import { contractsOf } from './operations/contracts.ts';
import { planInForce } from './plans/terms.ts';
import { siteOf } from './site.ts';

const MAX_LISTED = 12;
const MAX_NOTES = 6000;
/** For how long other sessions hear of an operation that was left open. */
const LEFT_OPEN_MS = 7 * 24 * 60 * 60 * 1000;

function section(title: string, items: string[]): string[] {
  const more = items.length > MAX_LISTED ? [`and ${items.length - MAX_LISTED} more`] : [];
  return items.length
    ? [title, ...[...items.slice(0, MAX_LISTED), ...more].map((item) => `- ${plain(clip(item, 200))}`)]
    : [];
}

function boundaryLine({ name, response, commands = [], files = [], web = [], tools = [] }: Boundary): string {
  return `${name} (${response}): ${[...commands, ...files, ...web, ...tools].join(', ')}`;
}

/** Anyone may have written a repository's file, so until it is trusted its boundaries are only counted. */
function boundariesOf({ layers }: Policy): string[] {
  const of = (foreign: boolean): Boundary[] =>
    layers.flatMap((layer) => (Boolean(layer.foreign) === foreign ? (layer.file.boundary ?? []) : []));
  const unnamed = new Set(of(true).map(boundaryLine)).size;
  return [
    ...(unnamed ? [`${unnamed} from this repository, which \`gatelog policy\` lists`] : []),
    ...new Set(of(false).map(boundaryLine)),
  ];
}

function operationsOf(db: Sqlite, { event, place }: Situation): string[] {
  const sql = `SELECT * FROM operations JOIN terms USING (id)
    WHERE status NOT IN (?, ?) AND (session = ? OR (project = ? AND updated > ?)) ORDER BY opened DESC`;
  const rows = db.all<OperationRow>(
    sql,
    ...CLOSED,
    event.session,
    siteOf(place.root).project,
    Date.now() - LEFT_OPEN_MS,
  );
  return rows.map(
    ({ id, contract, status, session }) =>
      `${id} (${contract}): ${status}${session === event.session ? '' : ', begun outside this session'}`,
  );
}

function reviewsOf(db: Sqlite, session: string): string[] {
  const sql = "SELECT * FROM reviews WHERE status = 'open' AND session = ? ORDER BY opened DESC";
  return db
    .all<ReviewRow>(sql, session)
    .map(({ id, response, seq }) => `${id} (${response}), on the call in record ${seq}`);
}

/** It reaches the model with system authority, so it quotes only what a person wrote or trusted. */
function briefingOf(situation: Situation, db: Sqlite): string[] {
  const { event, policy, place } = situation;
  const plan = planInForce(db, event.session, place);
  const contracts = contractsOf(policy).map(({ name, params = [], description = '' }) =>
    `${name}(${params.join(', ')}) ${description}`.trim(),
  );
  const notes = [...new Set(policy.context)]
    .filter((note) => note.trim())
    .map((note) => `- ${plain(note.trim().replace(/\s+/g, ' '))}`);
  return [
    ...section('Boundaries in force:', policy.preset === 'observe' ? [] : boundariesOf(policy)),
    ...section('Contracts. Begin an operation before such an action, and verify it after:', contracts),
    ...section('Operations still to verify, with `gatelog outcome verify ID`:', operationsOf(db, situation)),
    ...section('Reviews that wait for a person:', reviewsOf(db, event.session)),
    ...(plan
      ? [
          `The person confirmed ${plan.id}: a call with a side effect outside it is refused. \`gatelog plan show\` lists it.`,
        ]
      : []),
    ...(notes.length ? ['Notes from the policy:', clip(notes.join('\n'), MAX_NOTES)] : []),
  ];
}

/** Tells the agent how things stand when a session starts, resumes or was compacted. With nothing to say, says nothing. */
export const briefing: WideDecider = async (situation, { db }) => {
  const lines = situation.event.type === 'session.started' ? briefingOf(situation, db) : [];
  return lines.length
    ? () => ({ toAgent: ['Gatelog guards and records this session.', ...lines].join('\n') })
    : undefined;
};
