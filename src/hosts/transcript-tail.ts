import { promises } from 'node:fs';
import { isObject, type JsonObject } from '../event/json.ts';
import { ifPossible } from '../system/attempt.ts';
import { statIfThere } from '../system/files.ts';

/** The line that is wanted is nearly always the last, but may hold a megabyte of output. */
const WINDOWS = [64 * 1024, 8 * 1024 * 1024];

async function bytesOf(path: string, from: number, to: number): Promise<Buffer> {
  const file = await promises.open(path);
  try {
    return (await file.read(Buffer.alloc(to - from), 0, to - from, from)).buffer;
  } finally {
    await file.close();
  }
}

/** What `pick` first makes of a line that holds `mark`, going back from the end of a JSON Lines transcript. */
export async function fromTranscriptEnd<Found>(
  path: string,
  mark: string,
  pick: (line: JsonObject) => Found | undefined,
): Promise<Found | undefined> {
  const stats = statIfThere(path);
  if (!stats?.isFile()) return undefined;
  for (const window of WINDOWS) {
    const tail = await bytesOf(path, Math.max(0, stats.size - window), stats.size).catch(() => '');
    for (const text of tail.toString().split('\n').reverse()) {
      const line: unknown = text.includes(mark) && ifPossible(() => JSON.parse(text));
      const found = isObject(line) ? pick(line) : undefined;
      if (found !== undefined) return found;
    }
    if (window >= stats.size) break;
  }
  return undefined;
}
