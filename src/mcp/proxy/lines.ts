import type { Writable } from 'node:stream';
import { GatelogError } from '../../event/error.ts';

const NEWLINE = 0x0a;
const MAX_LINE_BYTES = 256 * 1024 * 1024;

/** The stream's own bytes, a line at a time, each with its line end. */
export async function* linesOf(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  let length = 0;
  for await (let chunk of stream) {
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE)) {
      yield Buffer.concat([...parts, chunk.subarray(0, end + 1)]);
      [parts, length, chunk] = [[], 0, chunk.subarray(end + 1)];
    }
    parts.push(chunk);
    length += chunk.length;
    if (length > MAX_LINE_BYTES)
      throw new GatelogError('too-many', 'An MCP message is larger than 256 MB.', 'Send less in one call.');
  }
  if (length > 0) yield Buffer.concat(parts);
}

/** Resolves once the bytes are handed on, so a slow reader slows the writer. One that has left shows by its own end. */
export const send = (to: Writable, bytes: Uint8Array | string): Promise<void> =>
  new Promise((resolve) => to.write(bytes, () => resolve()));
