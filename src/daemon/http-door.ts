// The daemon's door for http hooks. Any program on the machine can knock, a web page included.
import { randomUUID, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Engine } from '../engine/engine.ts';
import { answerHook } from '../hosts/answer.ts';
import { bearer, type Endpoint, LOOPBACK } from '../hosts/endpoint.ts';
import { collectPayload, UnreadablePayload } from '../hosts/payload.ts';
import { HOSTS } from '../hosts/registry.ts';
import { send } from './routes.ts';

function isSame(given: string, expected: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}

function refusalOf({ headers, method }: IncomingMessage, endpoint: Endpoint): number | undefined {
  if (headers.origin !== undefined || headers.host !== `${LOOPBACK}:${endpoint.port}`) return 403;
  if (!isSame(headers.authorization ?? '', bearer(endpoint))) return 401;
  if (method !== 'POST') return 405;
  return /^application\/json\s*(;|$)/i.test(headers['content-type'] ?? '') ? undefined : 415;
}

export class HttpDoor {
  private readonly server: Server;
  private opening?: Promise<boolean>;

  constructor(
    private readonly engine: Engine,
    readonly endpoint: Endpoint,
    afterRequest: () => void,
  ) {
    // Closing an idle connection could cross the host's next request, which would then be refused.
    this.server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
      void this.answer(request, response).then(afterRequest);
    });
  }

  /** Says whether the port is ours. It never moves, since the host's settings name it. */
  async open(): Promise<boolean> {
    if (this.server.listening) return true;
    this.opening ??= once(this.server.listen(this.endpoint.port, LOOPBACK), 'listening')
      .then(
        () => true,
        () => false,
      )
      .finally(() => {
        this.opening = undefined;
      });
    return this.opening;
  }

  close(): Promise<unknown> {
    return once(this.server.close(), 'close');
  }

  /** `POST /gatelog/HOST/EVENT`. Any status but 200 makes the host refuse a call. */
  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, name, eventName] = /^\/gatelog\/([\w-]+)\/(\w+)$/.exec(request.url ?? '') ?? [];
    const host = HOSTS.find((each) => each.name === name);
    const refusal = refusalOf(request, this.endpoint);
    if (refusal || !host) return send(response.setHeader('connection', 'close'), refusal ?? 404);
    const isAwaited = (): boolean => this.server.listening && !request.socket.destroyed;
    try {
      const bytes = await collectPayload(request);
      const call = { host, eventName, bytes, deliveryId: randomUUID(), channel: 'http', isAwaited, onlyJson: true };
      send(response, 200, (await answerHook(this.engine, call)) || '{}');
    } catch (error) {
      send(response, error instanceof UnreadablePayload ? 400 : 500);
    }
  }
}
