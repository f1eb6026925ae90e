import type { Call } from '../event/call.ts';
import type { Analysis } from '../event/effect.ts';
import type { PastEvent } from '../event/transcript.ts';
import type { Entry } from '../ledger/entry.ts';
import type { Identity } from '../ledger/identity.ts';
import type { InForce } from '../policy/policies.ts';
import { locate, policyRoots, type Whereabouts } from '../session/locate.ts';
import { PassingState } from '../session/passing-state.ts';
import type { Place } from '../session/place.ts';
import { deliberate } from './decide.ts';
import { entriesOf } from './entries.ts';
import { type Surroundings, situationOf } from './situate.ts';

/** Decides the event as record `seq`, and gives the step that makes its entries. It can run again after `rollBack`. */
export type Replayed = (seq: number) => () => Entry[];

/**
 * Puts one transcript's events to the deciders. What its sessions learn stays in memory, so nothing here can stop a
 * session that is running, and without a ledger no review can open.
 */
export class Replay {
  private readonly sessions = new Map<string, { start: string; state: PassingState }>();
  private readonly settings = new Map<string, { inForce: InForce; place: Place }>();
  /** No file is read for a past call, so in the same place its result needs no second analysis. */
  private readonly requests = new WeakMap<Call, { place: Place; analysis: Analysis }>();

  constructor(
    private readonly identity: Identity,
    private readonly around: Surroundings,
  ) {}

  async gather({ event, time }: PastEvent): Promise<Replayed> {
    const session = this.sessions.get(event.session) ?? { start: event.cwd, state: new PassingState() };
    this.sessions.set(event.session, session);
    const { start, state } = session;
    const { inForce, place } = await this.settingAt({ start, cwd: event.cwd, folders: event.folders });
    const request = 'result' in event ? this.requests.get(event.call) : undefined;
    const known = request?.place === place ? request.analysis : undefined;
    const situation = situationOf({ event, policy: inForce.policy, place, state, past: time }, this.identity, known);
    if (event.type === 'tool.requested') this.requests.set(event.call, { place, analysis: situation.analysis });
    const settle = await deliberate(situation);
    return (seq) => {
      const { own, ruling } = settle({ state, seq });
      return () => entriesOf(own, ruling, { situation, inForce }, this.identity);
    };
  }

  commit(): void {
    for (const { state } of this.sessions.values()) state.commit();
  }

  rollBack(): void {
    for (const { state } of this.sessions.values()) state.rollBack();
  }

  private async settingAt(whereabouts: Whereabouts): Promise<{ inForce: InForce; place: Place }> {
    const { home, policies, hookSettings } = this.around;
    const key = JSON.stringify(whereabouts);
    const setting = this.settings.get(key) ?? {
      inForce: await policies.inForce(policyRoots(whereabouts)),
      place: locate(home, whereabouts, hookSettings),
    };
    this.settings.set(key, setting);
    return setting;
  }
}
