import { randomUUID } from 'node:crypto';
import type { Writable } from 'node:stream';
import type { Call } from '../../event/call.ts';
import type { Decision } from '../../event/decision.ts';
import { asObject, asText, type JsonObject } from '../../event/json.ts';
import { asId } from '../../hosts/payload.ts';
import type { Expected } from './expected.ts';
import { send } from './lines.ts';
import { type Fate, failure, keyOf, type Line, rewritten } from './messages.ts';
import type { Witness } from './witness.ts';

const UNREADABLE = 'a message that names tools/call cannot be read';

/** Decides each call before the server sees it. */
export class FromClient {
  /** Calls that wait for a person, by their id. */
  private readonly held = new Map<string, Promise<void>>();

  constructor(
    private readonly witness: Witness,
    private readonly expected: Expected,
    private readonly ends: { server: Writable; client: Writable },
  ) {}

  async take(line: Line): Promise<void> {
    if (!line.messages) return this.takeUnreadable(line);
    const refusals: Fate[] = [];
    const fates: Fate[] = [];
    for (const message of line.messages) {
      fates.push(message.method === 'tools/call' ? await this.decide(message, line, refusals) : this.notice(message));
    }
    const onward = rewritten(line, fates);
    if (refusals.length > 0) await send(this.ends.client, `${JSON.stringify(line.isBatch ? refusals : refusals[0])}\n`);
    if (onward !== undefined) await send(this.ends.server, onward);
  }

  /** The client has left, so no approval may be spent on its calls. */
  async close(): Promise<void> {
    const waits = [...this.held.values()];
    this.held.clear();
    await Promise.all(waits);
  }

  /** A server's parser may be more lenient than ours. */
  private async takeUnreadable({ bytes }: Line): Promise<void> {
    const { action, reason } = /tools\\?\/call/.test(bytes.toString('latin1'))
      ? await this.reportGap()
      : ({} as Decision);
    if (!action) return send(this.ends.server, bytes);
    await send(
      this.ends.client,
      `${JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32700, message: reason } })}\n`,
    );
  }

  private reportGap(): Promise<Decision> {
    return this.witness.report(
      this.witness.eventOf({ type: 'gap', cause: 'malformed', problem: UNREADABLE, guarded: true }),
    );
  }

  private notice({ id, method, params }: JsonObject): Fate {
    const { answers, tasks } = this.expected;
    const { requestId, taskId } = asObject(params);
    const task = method === 'tasks/result' && tasks.get(keyOf(taskId));
    if (task) answers.set(keyOf(id), task);
    else if (method === 'initialize' || method === 'server/discover') answers.set(keyOf(id), 'introduction');
    else if (method === 'tools/list') answers.set(keyOf(id), 'tools');
    else if (method === 'notifications/cancelled') this.held.delete(keyOf(requestId));
    return 'as it is';
  }

  private callIn(params: JsonObject, name: string): Call {
    const { witness } = this;
    const input = params.arguments ?? {};
    const id = asId(asObject(params._meta)['claudecode/toolUseId']);
    return {
      id,
      tool: witness.toolNamed(name),
      class: 'mcp',
      server: witness.server,
      input,
      request: input,
      action: { kind: 'tool' },
    };
  }

  private async decide({ id, params }: JsonObject, line: Line, refusals: Fate[]): Promise<Fate> {
    const { witness } = this;
    const name = asText(asObject(params).name);
    const asked = name === undefined ? undefined : this.callIn(asObject(params), name);
    const hook = asked && witness.hookOn(asked);
    if (hook === 'decided') return 'as it is';
    const call = asked && { ...asked, id: (hook ? undefined : asked.id) ?? randomUUID() };
    const event = call && witness.eventOf({ type: 'tool.requested', call }, !line.isBatch && id !== undefined);
    const decision = await (event ? witness.report(event) : this.reportGap());
    const key = keyOf(id);
    const admits = ({ action, toAgent }: Decision): boolean => {
      if (!action && call) this.expected.answers.set(key, { call, note: toAgent });
      return !action;
    };
    if (admits(decision)) return 'as it is';
    if (id === undefined) return undefined;
    if (!event || !decision.wait) return void refusals.push(failure(id, decision.reason ?? ''));

    // Other messages go on meanwhile.
    const waiting = witness
      .wait(event, decision, () => this.held.has(key))
      .then(async (last) => {
        if (!this.held.delete(key)) return;
        if (admits(last)) await send(this.ends.server, line.bytes);
        else await send(this.ends.client, `${JSON.stringify(failure(id, last.reason ?? ''))}\n`);
      });
    this.held.set(key, waiting);
    return undefined;
  }
}
