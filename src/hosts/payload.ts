import { GatelogError } from '../event/error.ts';
import { asText, isObject, type JsonObject } from '../event/json.ts';

/** 32 MB of content, and room for the JSON around it. */
export const MAX_PAYLOAD_BYTES = 33 * 1024 * 1024;
const MAX_DEPTH = 1000;
const MAX_ID = 200;
const HEAD_BYTES = 4096;

/** `cause` is sealed in the gap record, so it is one of a few fixed words. */
export class UnreadablePayload extends GatelogError {
  constructor(
    override readonly cause: string,
    problem: string,
  ) {
    super('bad-input', problem, 'Run `gatelog doctor`.');
  }
}

/** Reads to the end, so that the sender is not cut off, but keeps only enough to tell that it is too large. */
export async function collectPayload(stream: AsyncIterable<Buffer> | Iterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream) {
    if (length <= MAX_PAYLOAD_BYTES) chunks.push(chunk);
    length += chunk.length;
  }
  return Buffer.concat(chunks, Math.min(length, MAX_PAYLOAD_BYTES + 1));
}

export function isTooDeep(value: unknown, depth = 1): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > MAX_DEPTH || Object.values(value).some((member) => isTooDeep(member, depth + 1));
}

export function readPayload(bytes: Uint8Array): JsonObject {
  if (bytes.length > MAX_PAYLOAD_BYTES) throw new UnreadablePayload('too-large', 'the event is larger than 32 MB');
  const text = new TextDecoder().decode(bytes);
  let payload: unknown;
  try {
    payload = JSON.parse(text);
  } catch {
    if (text.trim() === '') throw new UnreadablePayload('empty', 'the host sent an empty event');
    throw new UnreadablePayload('malformed', 'the event is cut short or is not JSON');
  }
  if (!isObject(payload)) throw new UnreadablePayload('malformed', 'the event is not a JSON object');
  if (isTooDeep(payload)) throw new UnreadablePayload('too-deep', `the event nests deeper than ${MAX_DEPTH} levels`);
  return payload;
}

/** The plain text members at the start of a payload that cannot be read whole: enough to tell whose gap it is. */
export function salvage(bytes: Uint8Array): JsonObject {
  const head = new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES)).split(/:\s*\{/)[0] ?? '';
  return Object.fromEntries(Array.from(head.matchAll(/"(\w+)"\s*:\s*"([^"\\]*)"/g), ([, key, value]) => [key, value]));
}

/** An id or a name that will be sealed as it is. */
export const asId = (value: unknown): string | undefined =>
  asText(value)?.slice(0, MAX_ID).toWellFormed().replaceAll('\0', '\ufffd') || undefined;

/** One of a host's fixed words, such as a reason for stopping. Free text could be content, and is not sealed. */
export function asWord(value: unknown): string | undefined {
  const text = asText(value);
  return text === undefined || /^[\w.:-]{1,64}$/.test(text) ? text : 'other';
}
