import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import { type Route, route } from '../route.ts';
import { caller } from '../schemas/caller.ts';

/** A stream ends after this long and the browser opens another, so that a caller who lost access stops hearing. */
const STREAM_MS = 50_000;

const whoAmI = route(
  {
    method: 'get',
    path: '/caller',
    summary: 'Who is calling, what they may do, and what this server can do',
    needs: 'read',
    answer: caller.extend({ abilities: z.array(z.string()) }),
  },
  async ({ access }) => ({ ...access.caller, abilities: Object.keys(access.abilities) }),
);

const changes = route(
  {
    method: 'get',
    path: '/changes',
    summary: 'Server-sent events: a message at the start, and whenever there may be something new to fetch',
    needs: 'read',
    answer: 'text/event-stream',
  },
  async ({ context, access }) =>
    streamSSE(context, async (stream) => {
      const tell = (): void => void stream.writeSSE({ data: 'changed', retry: 500 });
      const stop = access.watch(tell);
      tell();
      await new Promise<void>((resolve) => {
        stream.onAbort(resolve);
        setTimeout(resolve, STREAM_MS).unref();
      });
      stop();
    }),
);

export const CALLER_ROUTES: Route[] = [whoAmI, changes];
