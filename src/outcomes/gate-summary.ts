import { count, plain } from '../event/words.ts';
import type { Verification } from '../ledger/verify.ts';
import type { Outcome } from './gate.ts';

/** GitHub drops a summary of more than 1 MB. */
const MAX_ROWS = 500;

export interface Gate {
  ok: boolean;
  log: Verification;
  sessions: number;
  /** Empty if the log does not verify, since its records then prove nothing. */
  outcomes: Outcome[];
}

export const GATE_HEAD = ['Result', 'Kind', 'Outcome', 'Status', 'Record', 'Session'];

export function gateRow({ fails, kind, name, operation, status, seq, session = '' }: Outcome): string[] {
  const result = fails ? 'fails' : status === 'verified' ? 'passes' : 'not counted';
  return [result, kind, operation ? `${name} ${operation}` : name, status, String(seq), session].map(plain);
}

/** The verdict, then what it rests on. */
export function gateLines({ ok, log, sessions, outcomes }: Gate): string[] {
  if (log.fault) return ['The gate fails: the log does not verify.', plain(log.fault.message)];
  const failing = outcomes.filter(({ fails }) => fails).length;
  return [
    ok ? 'The gate passes.' : `The gate fails on ${count(failing, 'outcome')}.`,
    `The log verifies: ${count(log.records, 'record')}. Checked ${count(outcomes.length, 'outcome')} of ${count(sessions, 'session')}.`,
    ...(sessions === 0 ? ['No session was recorded. If an agent ran, its hooks were off: run gatelog doctor.'] : []),
    ...(log.gaps > 0
      ? [`The log tells of ${count(log.gaps, 'gap')}, where something went unrecorded or unchecked.`]
      : []),
  ];
}

/** Text that Markdown shows as it is. */
const escaped = (text: string): string =>
  text.replace(
    /[\\`*[\]<>|&~$#@!]|:(?! )|(?<![a-z\d])_|_(?![a-z\d])|(?<=www)\./giu,
    (char) => `&#${char.codePointAt(0)};`,
  );

/** A job summary in Markdown, what fails first. */
export function gateSummary(gate: Gate): string {
  const [verdict, ...rest] = gateLines(gate).map(escaped);
  const sorted = gate.outcomes.toSorted((a, b) => Number(b.fails) - Number(a.fails));
  const rows = [
    GATE_HEAD,
    GATE_HEAD.map(() => '---'),
    ...sorted.slice(0, MAX_ROWS).map((outcome) => gateRow(outcome).map(escaped)),
  ];
  const table = sorted.length ? [rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n')] : [];
  const more = sorted.length > MAX_ROWS ? [`And ${sorted.length - MAX_ROWS} more.`] : [];
  return `${['## Gatelog', `**${verdict}**`, ...rest, ...table, ...more].join('\n\n')}\n\n`;
}
