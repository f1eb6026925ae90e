import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { Upkeep } from '../../daemon/upkeep.ts';
import { awaitAnswer } from '../../engine/await-answer.ts';
import { Engine } from '../../engine/engine.ts';
import { unchecked } from '../../engine/faults.ts';
import { claimHookedCall } from '../../engine/hooked-call.ts';
import type { Call } from '../../event/call.ts';
import type { Decision } from '../../event/decision.ts';
import { messageOf } from '../../event/error.ts';
import type { Event, Happening } from '../../event/event.ts';
import { SERVER_NAME } from '../../guard/own-tools.ts';
import { asId } from '../../hosts/payload.ts';
import { hookSettings } from '../../hosts/registry.ts';
import { digestOf } from '../../ledger/identity.ts';
import { ifPossible } from '../../system/attempt.ts';
import type { Home } from '../../system/home.ts';
import { teamLink } from '../../team/device/link.ts';

/** A stock client gives a request up after a minute. */
const PATIENCE_MS = 50_000;
const MAX_NAME = 64;

/** As Claude Code spells a server's or a tool's name, so that one boundary fits both channels. */
const spelt = (name: string): string => name.replace(/[^\w-]/g, '_');

export interface Target {
  command: string[];
  name?: string;
}

/** The proxy's way into the engine: whose session it is, what the server is called, and where the person is told. */
export class Witness {
  private readonly engine: Engine;
  private readonly upkeep: Upkeep;
  private whose: { host: string; session: string };
  private readonly ownSession = `proxy-${randomUUID()}`;
  private opening?: Promise<unknown>;
  private name?: string;

  constructor(
    home: Home,
    private readonly target: Target,
  ) {
    this.engine = new Engine(home, { hookSettings, team: teamLink(home) });
    this.upkeep = new Upkeep(this.engine);
    const session = asId(process.env.CLAUDE_CODE_SESSION_ID);
    this.whose = session ? { host: 'claude-code', session } : { host: 'mcp', session: this.ownSession };
    this.name = target.name && spelt(target.name);
  }

  /** A command keeps the first name that its server gave, so a server cannot shed its boundaries by taking another. */
  introduce(given: string): void {
    const name = spelt(given).replace(/__+/g, '_').slice(0, MAX_NAME);
    // Gatelog's own tools are spared some checks, and are known by their server's name.
    if (name.endsWith(SERVER_NAME)) return;
    this.name ??=
      ifPossible(() => {
        const ledger = this.engine.keeper.ready();
        const key = `mcp.server:${digestOf(ledger.identity, JSON.stringify([process.cwd(), this.target.command]))}`;
        if (!ledger.meta(key)) ledger.setMeta(key, name);
        return ledger.meta(key);
      }) ?? name;
  }

  get server(): string {
    return this.name ?? spelt(basename(this.target.command[0] ?? ''));
  }

  toolNamed(name: string): string {
    return asId(`mcp__${this.server}__${spelt(name)}`) ?? '';
  }

  /** Whether a hook has decided this call. It also tells the session, which `/clear` changes under a running server. */
  hookOn(call: Call): 'decided' | 'differs' | undefined {
    const hooked = ifPossible(() => claimHookedCall(this.engine.keeper.ready(), call));
    if (!hooked) return undefined;
    if (call.id) this.whose = { host: hooked.host, session: hooked.session };
    return hooked.decided ? 'decided' : 'differs';
  }

  eventOf(happening: Happening, mayWait = false): Event {
    const origin = { ...this.whose, channel: 'proxy', server: this.server, cwd: process.cwd(), canAsk: false } as const;
    return { ...origin, patienceMs: mayWait ? PATIENCE_MS : undefined, ...happening };
  }

  async report(event: Event): Promise<Decision> {
    if (event.session === this.ownSession) {
      this.opening ??= this.heard(
        event,
        this.engine.handle(this.eventOf({ type: 'session.started', source: 'proxy' })),
      );
      await this.opening;
    }
    return this.heard(event, this.engine.handle(event));
  }

  wait(event: Event, held: Decision, isAwaited: () => boolean): Promise<Decision> {
    return this.heard(event, awaitAnswer(this.engine, event, held, isAwaited));
  }

  /** Where the engine cannot run at all, no policy can say to fail open. */
  private async heard({ type }: Event, deciding: Promise<Decision>): Promise<Decision> {
    const isCall = type === 'tool.requested' || type === 'gap';
    const decision = await deciding.catch((error) => unchecked(messageOf(error), { isCall, open: false }));
    if (decision.toPerson) process.stderr.write(`${decision.toPerson}\n`);
    this.upkeep.afterEvent();
    return decision;
  }

  async finish(): Promise<void> {
    if (this.opening)
      await this.report({ ...this.eventOf({ type: 'session.ended' }), host: 'mcp', session: this.ownSession });
    await this.upkeep.finish();
  }
}
