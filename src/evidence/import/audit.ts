import { interrupts, type Response } from '../../event/decision.ts';
import { asList, asObject, asText } from '../../event/json.ts';
import type { Body } from '../../event/record.ts';
import { newTally, type Tally } from '../../event/transcript.ts';
import { refutes, type Verdict } from '../../outcomes/verdict.ts';
import type { Sealed } from './batch.ts';

const MAX_LISTED = 1000;

/** One thing that the audit found. It holds nothing that its record and details do not. */
export interface Found {
  seq: number;
  time: string;
  session?: string;
  /** What it is counted under: the rules, the kinds of secret, or the claim. */
  names: string[];
  /** The response that it would have met, where the secret came from, or the verdict. */
  how: string;
  tool?: string;
  /** The redacted command, or the path. */
  what?: string;
}

export class Findings {
  count = 0;
  readonly byName: Record<string, number> = Object.create(null);
  /** The first thousand. */
  readonly listed: Found[] = [];

  add(found: Found): void {
    this.count++;
    for (const name of found.names) this.byName[name] = (this.byName[name] ?? 0) + 1;
    if (this.listed.length < MAX_LISTED) this.listed.push(found);
  }
}

function subjectOf(facts = '{}'): string | undefined {
  const { command, deletes, writes, reads, hosts } = asObject(JSON.parse(facts));
  return asText(command ?? [deletes, writes, reads, hosts].flatMap(asList)[0]);
}

/** What one import added to the log, and what it found there. */
export class Audit {
  readonly tally: Tally = newTally();
  readonly sessions = new Set<string>();
  readonly counts = { records: 0, calls: 0, alreadyRecorded: 0, unchangedTranscripts: 0, unchecked: 0 };
  readonly found = {
    stops: new Findings(),
    secrets: new Findings(),
    injections: new Findings(),
    claims: new Findings(),
  };

  take({ past, records }: Sealed): void {
    if (records.length === 0) this.counts.alreadyRecorded++;
    else this.sessions.add(past.event.session);
    this.counts.records += records.length;
    for (const record of records) this.weigh(record);
  }

  private weigh(record: Body & { facts?: string }): void {
    const { seq, time, session, tool, type, wouldHave, rules, origin } = record;
    const note = (findings: Findings, names: Body[string], how: Body[string], what?: string): void =>
      findings.add({ seq, time, session, names: asList(names).map(String), how: String(how), tool, what });
    const { stops, secrets, injections, claims } = this.found;
    this.counts.calls += Number(type === 'tool.requested');
    this.counts.unchecked += Number(type === 'gap');
    const stopsPrompt = type === 'prompt.submitted' && wouldHave === 'block';
    if (stopsPrompt || interrupts(wouldHave as Response)) note(stops, rules, wouldHave, subjectOf(record.facts));
    if (type === 'finding.secret') note(secrets, record.kinds, origin);
    if (type === 'reply.flagged' && record.secrets) note(secrets, record.secrets, 'reply');
    if (type === 'finding.injection') note(injections, rules, origin);
    if (type === 'claim.judged' && refutes(record.verdict as Verdict))
      note(claims, [String(record.claim)], record.verdict);
  }
}
