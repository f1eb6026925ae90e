import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { codeOf } from '../../event/error.ts';
import type { ReadBacks } from '../../policy/contract.ts';
import { readSmallFile } from '../../system/files.ts';
import { contentMismatch } from './content.ts';
import { preparePath } from './paths.ts';
import { barred, fillAs, MAX_BYTES, met, type Reader, unmet } from './reader.ts';

async function sha256Of(path: string, signal: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { signal })) hash.update(chunk);
  return hash.digest('hex');
}

function ifAbsent(error: unknown): undefined {
  if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
  throw error;
}

export const file: Reader<ReadBacks['file']> = {
  basis: () => 'reproduced',
  prepare(readBack, values, folder) {
    const { exists = true, contains, json } = readBack;
    const find = preparePath(readBack.path, values, folder);
    const sha256 = readBack.sha256 && fillAs(readBack.sha256, values, /^[\da-f]{64}$/i, 'a SHA-256 hash').toLowerCase();
    return async ({ signal }) => {
      const path = find();
      const stats = await stat(path).catch(ifAbsent);
      if (!stats) return (exists ? unmet : met)('The file does not exist.');
      if (!exists) return unmet('The file exists.');
      if (!sha256 && !contains && !json) return met('The file exists.');
      if (!stats.isFile()) return unmet('The path is not a plain file.');
      if (sha256 && sha256 !== (await sha256Of(path, signal))) return unmet('The file has another SHA-256 hash.');
      if ((contains || json) && stats.size > MAX_BYTES) throw barred('The file is larger than 4 MB.');
      const text = contains || json ? new TextDecoder().decode(readSmallFile(path)) : '';
      const differs = contentMismatch(readBack, text, values, { what: 'The file', unparsed: 'unmet' });
      return differs ?? met('The file is as expected.');
    };
  },
};
