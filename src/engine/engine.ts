import { randomUUID } from 'node:crypto';
import type { Decision } from '../event/decision.ts';
import { codeOf, messageOf } from '../event/error.ts';
import type { Event } from '../event/event.ts';
import { plain } from '../event/words.ts';
import { type Delivery, encipherDecision } from '../ledger/deliveries.ts';
import { spool } from '../ledger/spool.ts';
import { isSqliteError } from '../ledger/sqlite.ts';
import { Policies } from '../policy/policies.ts';
import type { HookSettings } from '../session/locate.ts';
import type { Question, TeamLink, TeamReply } from '../session/team.ts';
import { statIfThere } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { decide } from './decide.ts';
import { LedgerKeeper } from './ledger-keeper.ts';
import { joined } from './rule.ts';
import type { Surroundings } from './situate.ts';
import { standIn } from './stand-in.ts';
import { MustAsk } from './team-hold.ts';

export interface EngineOptions {
  hookSettings: HookSettings;
  /** How long to wait for the ledger's write lock. */
  waitMs?: number;
  team: TeamLink;
}

const areTwins = (a: Delivery, b: Delivery): boolean => a.payload === b.payload && a.channel !== b.channel;

const isStorageFault = (error: unknown): boolean =>
  isSqliteError(error) || codeOf(error) === 'storage' || (error instanceof Error && 'syscall' in error);

/** Decides and seals events, in the daemon and in a hook's own process alike. */
export class Engine {
  readonly keeper: LedgerKeeper;
  readonly team: TeamLink;
  private readonly around: Surroundings;
  private readonly asking = new Map<Delivery, Promise<Decision>>();

  constructor(
    readonly home: Home,
    { hookSettings, waitMs, team }: EngineOptions,
  ) {
    this.team = team;
    this.keeper = new LedgerKeeper(home, waitMs);
    this.around = { home, hookSettings, team, policies: new Policies(home) };
  }

  /** Resolves only once the event is committed, or the decision tells the person that it is not. */
  async handle(event: Event, delivery?: Delivery): Promise<Decision> {
    if (event.type === 'session.started' && statIfThere(this.home.team)) await this.team.refreshPolicy();
    try {
      return await this.decideAndSeal(event, delivery);
    } catch (error) {
      const problem = `it failed within (${messageOf(error)})`;
      const guarded = event.type === 'tool.requested';
      return this.decideAndSeal({ ...event, type: 'gap', cause: 'check-failed', problem, guarded }, delivery);
    }
  }

  private async decideAndSeal(event: Event, delivery?: Delivery, teamReply?: TeamReply): Promise<Decision> {
    try {
      const { decision } = await decide(
        { event, delivery, ledger: this.keeper.ready(), lasting: true, teamReply },
        this.around,
      );
      this.keeper.setFailing(false);
      return decision;
    } catch (error) {
      if (error instanceof MustAsk) return this.askAndSeal(event, delivery, error.question);
      if (!isStorageFault(error)) throw error;
      this.keeper.setFailing(true);
      return this.decideAndSpool(event, delivery, error);
    }
  }

  /** An event that another hook brought too is asked about once: a second question would find its approval spent. */
  private async askAndSeal(event: Event, delivery: Delivery | undefined, question: Question): Promise<Decision> {
    const twin = delivery && [...this.asking].find(([other]) => areTwins(other, delivery));
    if (twin) {
      await Promise.allSettled([twin[1]]);
      return this.decideAndSeal(event, delivery);
    }
    const decided = this.team
      .ask(question, delivery?.key ?? randomUUID())
      .then((reply) => this.decideAndSeal(event, delivery, reply))
      .finally(() => delivery && this.asking.delete(delivery));
    if (delivery) this.asking.set(delivery, decided);
    return decided;
  }

  private async decideAndSpool(event: Event, delivery: Delivery | undefined, fault: unknown): Promise<Decision> {
    const { ledger, learnt } = standIn(this.home, event.session, this.keeper.current);
    const { decision, entries } = await decide({ event, ledger, lasting: false }, this.around);
    const state = learnt();
    ledger.db.close();
    // Without the real ledger's memory of calls, a batch cannot tell which of them ran. It only counts towards the gap.
    const isBatch = event.type === 'batch.closed';
    const waiting = isBatch ? { entries: [], state: [] } : { entries, state };
    const stored = delivery && encipherDecision(delivery, decision)?.toString('base64');
    const taken = spool(this.home, { ...waiting, delivery: delivery?.key, decision: stored });
    if (taken === 'nothing') this.keeper.countLost();
    const fate = taken === 'all' && !isBatch ? 'This event waits to be sealed.' : 'This event is not recorded.';
    const cause = plain(messageOf(fault)).replace(/\.$/, '');
    const notice = `Gatelog cannot write its log (${cause}). ${fate} Rules still apply, and holds refuse. Run \`gatelog doctor\`.`;
    return { ...decision, toPerson: joined([decision.toPerson, notice]) };
  }
}
