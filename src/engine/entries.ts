import type { JsonObject } from '../event/json.ts';
import type { Draft } from '../event/record.ts';
import { type Entry, entryOf } from '../ledger/entry.ts';
import type { Identity } from '../ledger/identity.ts';
import type { Policy } from '../policy/policy.ts';
import type { Ruling } from './rule-on-call.ts';
import type { Situated } from './situate.ts';

/** Who the records of this home are about. */
export function whoseRecords(
  { actor, workspace, environment }: Policy,
  identity: Identity,
): JsonObject & { actor: string } {
  return { actor: actor ?? identity.actor, workspace, environment };
}

/** The event's own records, the first with the ruling, and then those that the deciders added. */
export function entriesOf(
  own: Draft[],
  ruling: Ruling,
  { situation, inForce }: Omit<Situated, 'settleIn'>,
  identity: Identity,
): Entry[] {
  const { event, policy, past } = situation;
  const { host, session, agent, agentType, prompt, cwd, channel = 'hook', server } = event;
  const source = past === undefined ? { channel, server } : { time: new Date(past).toISOString(), imported: true };
  const stamp = {
    host,
    session: session || undefined,
    agent,
    agentType,
    prompt,
    ...whoseRecords(policy, identity),
    ...source,
  };
  const [first, ...others] = own;
  // The end of a call cites its request, which has the folder and the policy already.
  const cites = first?.fields?.request !== undefined;
  const ruled = first && {
    ...first,
    fields: { ...first.fields, ...ruling.fields, policy: cites ? undefined : inForce.hash },
    details: { cwd: session && !cites ? cwd : undefined, ...first.details, ...ruling.details },
  };
  const drafts = [...(ruled ? [ruled] : []), ...others, ...(ruling.records ?? [])];
  return drafts.map((draft) => entryOf(draft, stamp, policy.details));
}
