import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { type ConnectionOptions, createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import type { z } from 'zod';
import { codeOf, type ErrorCode, GatelogError, messageOf } from '../../event/error.ts';
import { asObject, asText } from '../../event/json.ts';
import { clip } from '../../event/words.ts';
import type { Membership } from '../../policy/team-source.ts';
import { ifPossible } from '../../system/attempt.ts';
import { isPrivateEnough } from '../address.ts';

const CONNECT_MS = 2000;
/** Above the largest policy. */
const MAX_REPLY_BYTES = 4 * 1024 * 1024;

const CODES: Record<number, ErrorCode> = { 401: 'unknown-caller', 409: 'conflict', 429: 'too-many' };

export type Server = Pick<Membership, 'url' | 'key' | 'ca'>;

export interface Exchange<Reply> {
  /** Below `/api/v1`. With a body it is a POST. */
  path: string;
  body?: object;
  reply: z.ZodType<Reply>;
  withinMs: number;
}

/** The server answered, and said no. Any other failure of an exchange is an outage. */
export class Refused extends GatelogError {}

let trusted: { ca?: string; secureContext: SecureContext } | undefined;

/** A repository can set a hook's environment, so no variable adds an authority or switches the check off. */
function tlsWith(ca?: string): ConnectionOptions {
  if (!trusted || trusted.ca !== ca)
    trusted = { ca, secureContext: createSecureContext({ ca: [...rootCertificates, ...(ca ? [ca] : [])] }) };
  return { secureContext: trusted.secureContext, rejectUnauthorized: true };
}

/** No redirect is followed, so the key goes to the server that was joined and to no other. */
function send(
  { url, key, ca }: Server,
  { path, body, withinMs }: Exchange<unknown>,
): Promise<{ status: number; text: string }> {
  return new Promise((resolve, reject) => {
    const isSecure = url.startsWith('https:');
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
    const options = { method: body ? 'POST' : 'GET', headers, agent: false, ...(isSecure && tlsWith(ca)) };
    const request = (isSecure ? secureRequest : plainRequest)(`${url}/api/v1${path}`, options, (response) => {
      const chunks: Buffer[] = [];
      let bytes = 0;
      response.on('error', reject).on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes > MAX_REPLY_BYTES) request.destroy(new Error('its answer is too large'));
        else chunks.push(chunk);
      });
      response.on('end', () => resolve({ status: response.statusCode ?? 0, text: Buffer.concat(chunks).toString() }));
    });
    const giveUp = (ms: number, what: string): NodeJS.Timeout =>
      setTimeout(() => request.destroy(new Error(`no ${what} within ${ms / 1000} s`)), ms);
    const timers = [giveUp(CONNECT_MS, 'connection'), giveUp(withinMs, 'answer')];
    request.on('socket', (socket) =>
      socket.once(isSecure ? 'secureConnect' : 'connect', () => clearTimeout(timers[0])),
    );
    request.on('error', reject).on('close', () => timers.forEach(clearTimeout));
    request.end(body && JSON.stringify(body));
  });
}

export async function exchange<Reply>(server: Server, asked: Exchange<Reply>): Promise<Reply> {
  if (!isPrivateEnough(server.url))
    throw new Refused('bad-input', 'Plain http is for loopback only.', 'Join an https:// address.');
  const outage = (why: string): GatelogError =>
    new GatelogError(
      'unavailable',
      `The team server ${server.url} cannot be reached (${why}).`,
      'Records wait on this device until it can.',
    );
  const { status, text } = await send(server, asked).catch((error) => {
    throw outage(codeOf(error) ?? messageOf(error));
  });
  const answer: unknown = ifPossible(() => JSON.parse(text));
  const reply = asked.reply.safeParse(answer);
  if (status === 200 && reply.success) return reply.data;
  const [message, hint = ''] = ['message', 'hint'].map((name) => asText(asObject(answer)[name]));
  // Even a proxy's bare refusal is no outage, or a call made too large would run where holds fail open.
  if (status < 400 || status >= 500)
    throw outage(`it answered ${status}${status === 200 ? ', but not as Gatelog does' : ''}`);
  throw new Refused(
    CODES[status] ?? 'not-permitted',
    clip(message ?? `The server answered ${status}.`, 500),
    clip(hint || 'Check the address, and any proxy before it.', 500),
  );
}
