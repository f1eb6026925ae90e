import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Engine } from '../engine/engine.ts';
import { asText } from '../event/json.ts';
import { answerHook, type HookCall } from '../hosts/answer.ts';
import { collectPayload } from '../hosts/payload.ts';
import { hookSource } from '../hosts/registry.ts';

export function send(response: ServerResponse, status: number, body = ''): void {
  response
    .writeHead(status, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(body) })
    .end(body);
}

/** `POST /hook/HOST/EVENT` and `GET /ping`. Any status but 200 makes the relay run the hook in a process of its own. */
export async function route(
  engine: Engine,
  request: IncomingMessage,
  response: ServerResponse,
  httpTrouble?: HookCall['httpTrouble'],
): Promise<void> {
  const [, kind, host = '', eventName] = (request.url ?? '').split('/');
  if (kind === 'ping') return send(response, 200);
  if (kind !== 'hook' || request.method !== 'POST') return send(response, 404);
  try {
    const deliveryId = asText(request.headers['gatelog-delivery']);
    const bytes = await collectPayload(request);
    const started = performance.now();
    const reply = await answerHook(engine, { ...hookSource(host), eventName, deliveryId, bytes, httpTrouble });
    response.setHeader('server-timing', `engine;dur=${(performance.now() - started).toFixed(3)}`);
    send(response, 200, reply);
  } catch {
    send(response, 500);
  }
}
