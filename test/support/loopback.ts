import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Loopback {
  url: string;
  /** Rethrows the handler's first error, so that a failed expectation inside it fails the test. */
  close(): void;
}

export type Handler = (request: IncomingMessage, body: string, response: ServerResponse) => unknown;

/** An HTTP server on a free loopback port. */
export async function serveLoopback(handle: Handler): Promise<Loopback> {
  const errors: unknown[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    try {
      await handle(request, body, response);
    } catch (error) {
      errors.push(error);
      // A client would retry after a 5xx.
      response.statusCode = 400;
      response.end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close(): void {
      server.close().closeAllConnections();
      if (errors.length) throw errors[0];
    },
  };
}
