import { asNumber, asText } from '../event/json.ts';
import { plain } from '../event/words.ts';
import { targetOf } from '../evidence/target.ts';
import type { ShownRecord } from '../ledger/query-records.ts';
import { duration, localTime, type Style, shortPath, shortSession, styled } from './output.ts';

const DECISION_STYLES: Record<string, Style> = {
  watch: 'cyan',
  flag: 'yellow',
  ask: 'yellow',
  hold: 'magenta',
  approved: 'green',
  wall: 'red',
  block: 'red',
};

/** The fields that tell most about a record, in the order in which they read best. */
const TELLING =
  'name change scope claim operation plan contract verdict source status outcome reason stopReason trigger cause agentType model'.split(
    ' ',
  );

function facts(record: ShownRecord): string[] {
  const { type, tool, exitCode, turn, review } = record;
  const milliseconds = asNumber(record.durationMs);
  const told = TELLING.filter(
    (name) => !(tool && /^(agentType|model)$/.test(name)) && !(name === 'source' && record.scope),
  );
  return [
    tool,
    turn !== undefined && `turn ${turn}`,
    ...told.map((name) => asText(record[name])).filter((word) => !type.endsWith(`.${word}`)),
    type === 'commit.made' && asText(record.commit)?.slice(0, 8),
    record.author === 'unknown' && 'of unknown author',
    exitCode !== undefined && `exit ${exitCode}`,
    targetOf(record, shortPath),
    milliseconds !== undefined && duration(milliseconds),
    review && `review ${review}`,
  ].filter((fact): fact is string => Boolean(fact));
}

function ruling({ decision = 'pass', rules = [], wouldHave }: ShownRecord): string {
  if (decision === 'pass') return '';
  const word = wouldHave ? `would ${asText(wouldHave)}` : decision;
  return `  ${styled(DECISION_STYLES[decision] ?? 'bold', plain(`[${word}: ${rules.join(', ')}]`))}`;
}

/** One record on one line. Without `withSession`, it is part of a session's own timeline. */
export function recordLine(record: ShownRecord, withSession = true): string {
  const { seq, time, type, session = '', agent } = record;
  const lead = [String(seq).padStart(5), localTime(time), ...(withSession ? [shortSession(session).padEnd(8)] : [])];
  const name = plain(`${agent ? '  ' : ''}${type}`).padEnd(19);
  const text = plain(facts(record).join('  '));
  return `${styled('dim', lead.join('  '))}  ${type === 'gap' ? styled('red', name) : name} ${text}${ruling(record)}`.trimEnd();
}
