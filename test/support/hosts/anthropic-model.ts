import { randomUUID } from 'node:crypto';
import { type Loopback, serveLoopback } from '../loopback.ts';
import { player, type ScriptedCall, type Step } from './script.ts';

export interface Block {
  type: string;
  text?: string;
  tool_use_id?: string;
  is_error?: boolean;
  content?: string | Block[];
}

export interface ModelRequest {
  model: string;
  stream?: boolean;
  tools?: { name: string }[];
  system?: Block[];
  messages: { role: string; content: string | Block[] }[];
}

export interface Scripts {
  script?: Step<ModelRequest>[];
  /** Played to subagents. */
  subagentScript?: Step<ModelRequest>[];
  /** The answer to requests that offer no tools, such as for a title or a page's summary. */
  aside?: string;
}

export interface Exchange {
  lane: 'main' | 'subagent' | 'aside';
  /** When the request arrived, by `performance.now()`. */
  at: number;
  request: ModelRequest;
}

const USAGE = { input_tokens: 100, output_tokens: 10 };
const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll('-', '')}`;

function blockOf(part: string | ScriptedCall): object {
  return typeof part === 'string' ? { type: 'text', text: part } : { type: 'tool_use', id: newId('toolu'), ...part };
}

function blockEvents(part: string | ScriptedCall, index: number): [string, object][] {
  const isText = typeof part === 'string';
  const delta = isText
    ? { type: 'text_delta', text: part }
    : { type: 'input_json_delta', partial_json: JSON.stringify(part.input) };
  return [
    ['content_block_start', { index, content_block: blockOf(isText ? '' : { name: part.name, input: {} }) }],
    ['content_block_delta', { index, delta }],
    ['content_block_stop', { index }],
  ];
}

function render({ model, stream }: ModelRequest, parts: (string | ScriptedCall)[]): string {
  const stop_reason = parts.every((part) => typeof part === 'string') ? 'end_turn' : 'tool_use';
  const message = { id: newId('msg'), type: 'message', role: 'assistant', model, usage: USAGE };
  if (!stream) return JSON.stringify({ ...message, stop_reason, content: parts.map(blockOf) });
  const events: [string, object][] = [
    ['message_start', { message: { ...message, stop_reason: null, content: [] } }],
    ...parts.flatMap(blockEvents),
    ['message_delta', { delta: { stop_reason }, usage: USAGE }],
    ['message_stop', {}],
  ];
  return events.map(([type, data]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`).join('');
}

/** The Messages API on loopback, answering from a script. */
export async function startAnthropicModel(scripts: Scripts): Promise<Loopback & { exchanges: Exchange[] }> {
  const exchanges: Exchange[] = [];
  const lanes = {
    main: player(scripts.script),
    subagent: player(scripts.subagentScript),
    aside: (): string[] => [scripts.aside ?? 'Noted.'],
  };
  const server = await serveLoopback(async ({ url = '', headers }, body, response) => {
    const [path] = url.split('?');
    response.setHeader('content-type', 'application/json');
    if (path === '/v1/messages/count_tokens') return response.end(JSON.stringify(USAGE));
    if (path !== '/v1/messages') return response.writeHead(404).end();
    const request: ModelRequest = JSON.parse(body);
    const agent = headers['x-claude-code-agent-id'] ? 'subagent' : 'main';
    const lane = request.tools?.length ? agent : 'aside';
    exchanges.push({ lane, at: performance.now(), request });
    const parts = await lanes[lane](request);
    if (request.stream) response.setHeader('content-type', 'text/event-stream');
    return response.end(render(request, parts));
  });
  return { ...server, exchanges };
}

export function textOf(content: string | Block[] = ''): string {
  if (typeof content === 'string') return content;
  return content.map((block) => block.text ?? textOf(block.content)).join('\n');
}

/** What a request tells the model that it has not seen: everything after its own last message. */
export function newsIn({ messages }: ModelRequest): Block[] {
  return messages
    .slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)
    .flatMap(({ content }) => (typeof content === 'string' ? { type: 'text', text: content } : content));
}
