import { closeSync, openSync, readSync } from 'node:fs';

const CHUNK_BYTES = 256 * 1024;
const NEWLINE = 0x0a;

/** The lines in a file's first `size` bytes. One of more than `maxBytes` is not kept, and comes as undefined. */
export function* linesOf(
  path: string,
  size: number,
  maxBytes: number,
): Generator<[line: string | undefined, bytes: number]> {
  const file = openSync(path, 'r');
  try {
    let [parts, length]: [Buffer[], number] = [[], 0];
    const take = (): [string | undefined, number] => {
      const line = length > maxBytes ? undefined : (parts.length === 1 ? parts[0] : Buffer.concat(parts))?.toString();
      const bytes = length;
      [parts, length] = [[], 0];
      return [line, bytes];
    };
    for (let position = 0; position < size; ) {
      const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, size - position));
      const chunk = buffer.subarray(0, readSync(file, buffer, { position }));
      if (chunk.length === 0) break;
      position += chunk.length;
      for (let from = 0; from < chunk.length; ) {
        const end = chunk.indexOf(NEWLINE, from) + 1;
        const part = chunk.subarray(from, end || chunk.length);
        from += part.length;
        length += part.length;
        if (length <= maxBytes) parts.push(part);
        if (end) yield take();
      }
    }
    if (length > 0) yield take();
  } finally {
    closeSync(file);
  }
}
