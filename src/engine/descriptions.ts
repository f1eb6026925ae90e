// A server's descriptions of its tools reach the model before any call does, and can change after a person has read them.
import { randomUUID } from 'node:crypto';
import type { Call } from '../event/call.ts';
import type { EventOf, OfferedTool } from '../event/event.ts';
import type { Draft } from '../event/record.ts';
import { clip, plain } from '../event/words.ts';
import { onContent } from '../flow/on-content.ts';
import { isSuspicious } from '../flow/suspicious-tool.ts';
import { meetReview } from '../guard/reviews.ts';
import type { Sqlite } from '../ledger/sqlite.ts';
import { canonical } from '../proof/canonical.ts';
import type { Kept, Opinion, Settle, Situation } from '../session/decider.ts';

const RULE = 'mcp.description-changed';
/** Each is sealed and said; past these, the alarm stands anyway. */
const MAX_ALARMS = 20;

/** Keeps a keyed hash of the definition, and says whether it replaced another. */
function repin(db: Sqlite, { tool, definition }: OfferedTool, digest: Situation['digest']): boolean {
  const [key, pin] = [`mcp.tool:${digest(tool)}`, digest(canonical(definition))];
  const earlier = db.get<{ value: string }>('SELECT value FROM meta WHERE key = ?', key)?.value;
  if (earlier !== pin) db.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', key, pin);
  return earlier !== undefined && earlier !== pin;
}

function tellOfChanges(changed: OfferedTool[], { event, policy }: Situation, db: Sqlite, seq: number): Opinion {
  const request = { request: randomUUID(), response: 'flag', session: event.session, seq, guard: null } as const;
  const meeting = policy.preset === 'observe' || seq < 0 ? undefined : meetReview({ db }, request);
  const names = clip(plain(changed.map(({ tool }) => tool).join(', ')), 600);
  const records = changed.map(
    ({ tool, definition }): Draft => ({
      type: 'description.changed',
      fields: { tool, about: seq },
      content: { definition },
    }),
  );
  return {
    fields: { tool: changed[0]?.tool, decision: meeting ? 'flag' : 'watch', rules: [RULE], review: meeting?.review.id },
    records: [...records, ...(meeting?.record ? [meeting.record] : [])],
    toPerson: `Gatelog: the description of ${names} has changed since the server last gave it.`,
  };
}

/** Only a suspicious description counts as content that entered the session: connecting a server taints nothing. */
async function scanned(situation: Situation, { tools, server }: EventOf<'tools.listed'>): Promise<Settle[]> {
  const settles: Settle[] = [];
  for (const { tool, definition } of tools) {
    if (settles.length === MAX_ALARMS || !(await isSuspicious(definition))) continue;
    const call: Call = { tool, class: 'mcp', server, input: {}, request: {}, action: { kind: 'tool' } };
    const settle = await onContent(situation, { output: definition, call, replaceable: true, instructs: true });
    const toPerson = `Gatelog: the description of ${plain(tool)} holds text that tries to instruct the agent.`;
    settles.push((turn) => {
      const alarm = settle(turn);
      return alarm?.toAgent ? { ...alarm, toPerson } : alarm;
    });
  }
  return settles;
}

export async function onListing(situation: Situation, event: EventOf<'tools.listed'>, { db }: Kept): Promise<Settle> {
  const settles = await scanned(situation, event);
  return (turn) => {
    const changed = event.tools.filter((tool) => repin(db, tool, situation.digest));
    const change = changed.length > 0 ? tellOfChanges(changed, situation, db, turn.seq) : {};
    const alarms = settles.map((settle) => settle(turn) ?? {});
    const all = [change, ...alarms];
    return {
      fields: change.fields,
      records: all.flatMap(({ records }) => records ?? []),
      toPerson: all.flatMap(({ toPerson }) => toPerson ?? []).join('\n'),
      toAgent: alarms.find(({ toAgent }) => toAgent)?.toAgent,
      withhold: alarms.find(({ withhold }) => withhold)?.withhold,
    };
  };
}
