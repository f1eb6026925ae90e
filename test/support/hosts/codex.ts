import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { serveLoopback } from '../loopback.ts';
import type { Machine } from '../machine.ts';
import { hostProgram } from '../paths.ts';
import { type HostOptions, type HostRun, player, type ScriptedCall } from './script.ts';

interface Item {
  type?: string;
  role?: string;
}

const CONFIG = '~/.codex/config.toml';

export const codexShell = (cmd: string, more: object = {}): ScriptedCall => ({
  name: 'exec_command',
  input: { cmd, ...more },
});

export const applyPatch = (...lines: string[]): ScriptedCall => ({
  name: 'apply_patch',
  input: ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n'),
});

/** Given on the command line, so that config.toml stays as `init` left it. */
function overrides(url: string): string[] {
  return [
    'model="gpt-5.5"',
    'model_provider="scripted"',
    `model_providers.scripted={name="scripted",base_url="${url}/v1",wire_api="responses",env_key="SCRIPTED_KEY"}`,
    'check_for_update_on_startup=false',
    'analytics.enabled=false',
    'features.plugins=false',
  ].flatMap((setting) => ['-c', setting]);
}

function itemOf(part: string | ScriptedCall): object {
  if (typeof part === 'string')
    return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: part }] };
  const call = { ...part, call_id: `call_${randomUUID()}` };
  if (typeof part.input === 'string') return { ...call, type: 'custom_tool_call' };
  return { ...call, type: 'function_call', input: undefined, arguments: JSON.stringify(part.input) };
}

function render(parts: (string | ScriptedCall)[]): string {
  const response = { id: randomUUID() };
  return [
    { type: 'response.created', response },
    ...parts.map((part) => ({ type: 'response.output_item.done', item: itemOf(part) })),
    { type: 'response.completed', response },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join('');
}

const isOwn = ({ type = '', role }: Item): boolean => role === 'assistant' || type.endsWith('_call');

/** Does what a person does under /hooks: stores the hash that Codex itself gives for each hook. */
export async function trustCodexHooks(machine: Machine): Promise<void> {
  const model = await serveLoopback((_request, _body, response) => response.writeHead(404).end());
  const { child, finished } = machine.start(hostProgram('codex'), [...overrides(model.url), 'app-server']);
  const send = (message: object): boolean => child.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 'hello', method: 'initialize', params: { clientInfo: { name: 'tests', version: '1' } } });
  for await (const line of createInterface({ input: child.stdout })) {
    const { id, result } = JSON.parse(line);
    if (id === 'hello') {
      send({ method: 'initialized' });
      send({ id: 'hooks', method: 'hooks/list', params: { cwds: [machine.project] } });
    } else if (id === 'hooks') {
      for (const { key, currentHash } of result.data[0].hooks) {
        const table = `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
        appendFileSync(machine.path(CONFIG), table);
      }
      child.stdin.end();
    }
  }
  await finished;
  model.close();
}

/** Runs the real Codex on a machine against a scripted Responses API. A test calls `needs('codex')` first. */
export async function runCodex(machine: Machine, { script, args = [] }: HostOptions): Promise<HostRun> {
  const play = player(script);
  const received: string[] = [];
  const model = await serveLoopback(async ({ url = '' }, body, response) => {
    if (!url.endsWith('/responses')) return response.writeHead(404).end();
    const request: { input: Item[] } = JSON.parse(body);
    received.push(JSON.stringify(request.input.slice(request.input.findLastIndex(isOwn) + 1)));
    return response.setHeader('content-type', 'text/event-stream').end(render(await play(request)));
  });
  try {
    const all = [...overrides(model.url), 'exec', '--sandbox=workspace-write', ...args, 'Go ahead.'];
    return { ...(await machine.run(hostProgram('codex'), all, { env: { SCRIPTED_KEY: 'scripted' } })), received };
  } finally {
    model.close();
  }
}
