import { createHmac } from 'node:crypto';
import type { Call, Result } from '../../src/event/call.ts';
import { strictness } from '../../src/event/decision.ts';
import type { Happening } from '../../src/event/event.ts';
import type { Json, JsonObject } from '../../src/event/json.ts';
import { watchFlows } from '../../src/flow/watch-flows.ts';
import { analyseCall } from '../../src/guard/analyse-call.ts';
import { mergeLayers } from '../../src/policy/policy.ts';
import type { PolicyFile } from '../../src/policy/schema.ts';
import type { Opinion } from '../../src/session/decider.ts';
import type { State } from '../../src/session/state.ts';
import { newMachine } from './test-machine.ts';

/** A session's state in a map, with a count of its writes. */
export function memoryState(): State & { rows: Map<string, string>; writes: number } {
  const rows = new Map<string, string>();
  const keysOf = (kind: string): string[] => [...rows.keys()].filter((key) => key.startsWith(`${kind}\0`));
  return {
    rows,
    writes: 0,
    get: (kind, key = '') => JSON.parse(rows.get(`${kind}\0${key}`) ?? 'null') ?? undefined,
    list: (kind) => keysOf(kind).map((key) => [key.slice(kind.length + 1), JSON.parse(rows.get(key) ?? 'null')]),
    set(kind, key, value) {
      this.writes++;
      rows.delete(`${kind}\0${key}`);
      rows.set(`${kind}\0${key}`, JSON.stringify(value));
    },
    delete(kind, key) {
      for (const each of key === undefined ? keysOf(kind) : [`${kind}\0${key}`]) rows.delete(each);
    },
    keepNewest(kind, count) {
      for (const key of keysOf(kind).reverse().slice(count)) rows.delete(key);
    },
  };
}

const call = (tool: string, toolClass: Call['class'], input: JsonObject, action: Call['action']): Call => ({
  tool,
  class: toolClass,
  input,
  request: input,
  action,
});

export const shell = (command: string): Call =>
  call('Bash', 'shell', { command }, { kind: 'shell', command, dialect: 'posix' });
export const web = (url: string): Call => call('WebFetch', 'network', { url }, { kind: 'fetch', urls: [url] });
export const search = (query: string): Call =>
  call('WebSearch', 'network', { query }, { kind: 'tool', tags: ['reads'] });
export const read = (path: string): Call =>
  call('Read', 'fs_read', { path }, { kind: 'files', files: [{ access: 'read', path }] });
export const write = (path: string): Call =>
  call('Write', 'fs_write', { path }, { kind: 'files', files: [{ access: 'write', path }] });
export const agent = (prompt: string): Call =>
  call('Agent', 'agent_dispatch', { prompt }, { kind: 'tool', tags: ['harmless'] });
export const mcp = (server: string, tool: string, input: JsonObject = {}): Call => ({
  ...call(`mcp__${server}__${tool}`, 'mcp', input, { kind: 'tool' }),
  server,
});

export const digest = (text: string): string =>
  createHmac('sha256', 'test').update(text).digest('base64url').slice(0, 16);

/** The flow decider alone, in a throwaway project whose remote is `acme/app`. No call is ever run. */
export class FlowSession {
  readonly machine = newMachine();
  readonly state = memoryState();
  private seq = 0;

  constructor(private readonly file: PolicyFile = {}) {
    this.machine.git('remote', 'add', 'origin', 'git@github.com:acme/app.git');
  }

  async happen(happening: Happening): Promise<Opinion> {
    const { home: userHome, project: root, gatelogHome } = this.machine;
    const place = { userHome, gatelogHome, root, gitDir: `${root}/.git`, project: [root], temp: [], hookSettings: [] };
    const policy = mergeLayers([{ source: 'test', file: this.file }]);
    const event = { host: 'test', session: 's', cwd: root, canAsk: true, ...happening };
    const made = 'call' in event && typeof event.call === 'object' ? event.call : undefined;
    const analysis = made ? analyseCall(made, root, place, policy) : { statements: [], effects: [] };
    const settle = await watchFlows({ event, policy, place, analysis, state: this.state, digest });
    return settle?.({ state: this.state, seq: this.seq++ }) ?? {};
  }

  says(text: string): Promise<Opinion> {
    return this.happen({ type: 'prompt.submitted', text });
  }

  gets(made: Call, output: Json, more: Partial<Result> = {}): Promise<Opinion> {
    const result = { output, outcome: 'completed', replaceable: true, ...more } as const;
    return this.happen({ type: result.outcome === 'failed' ? 'tool.failed' : 'tool.completed', call: made, result });
  }

  /** Writes a file, tracked or not, and lets the agent read it. */
  reads(path: string, content: string, tracked = false): Promise<Opinion> {
    const full = this.machine.write(path, content);
    if (tracked) this.machine.git('add', '--force', full);
    return this.gets(read(full), { file: { content } });
  }

  /** The rule of the strictest crossing without its `flow.`, or `pass`. A string is a command. */
  async tries(made: Call | string): Promise<string> {
    const { crossings = [] } = await this.happen({
      type: 'tool.requested',
      call: typeof made === 'string' ? shell(made) : made,
    });
    return (
      crossings.toSorted((a, b) => strictness(b.response) - strictness(a.response))[0]?.rule.replace('flow.', '') ??
      'pass'
    );
  }
}
