import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { type ErrorCode, GatelogError } from '../event/error.ts';
import type { Failure } from './schemas/common.ts';

const STATUS: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  'unknown-caller': 401,
  'not-permitted': 403,
  'person-needed': 403,
  'not-found': 404,
  conflict: 409,
  'bad-policy': 422,
  'bad-proof': 422,
  'too-many': 429,
  unsupported: 501,
  storage: 503,
  unavailable: 503,
};

/** The one place where an error becomes an answer. What was not raised on purpose tells the caller nothing. */
export function answerFailure(error: Error, context: Context): Response {
  if (error instanceof GatelogError) {
    const { code, message, hint } = error;
    return context.json({ code, message, hint } satisfies Failure, STATUS[code] ?? 400);
  }
  console.error(error);
  const hint = 'Try again. If it lasts, run `gatelog doctor`.';
  return context.json({ code: 'internal', message: 'The server failed.', hint } satisfies Failure, 500);
}

export const tooLarge = (context: Context): Response =>
  context.json({ code: 'bad-input', message: 'The body is too large.', hint: 'Send less.' } satisfies Failure, 413);
