// No hook hears of `--add-dir`, but the host notes those folders near the start of its transcript.
import { closeSync, openSync, readSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { asList, asObject } from '../../event/json.ts';
import { ifPossible } from '../../system/attempt.ts';
import { statIfThere } from '../../system/files.ts';

const HEAD_BYTES = 512 * 1024;
const MAX_REMEMBERED = 1000;

const remembered = new Map<string, string[]>();

function headOf(path: string, size: number): string {
  const bytes = Buffer.allocUnsafe(Math.min(size, HEAD_BYTES));
  const file = openSync(path, 'r');
  try {
    return bytes.toString('utf8', 0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}

/** Undefined while the host may still write the note. It comes before the model's first message. */
function foldersIn(head: string, full: boolean): string[] | undefined {
  for (const line of head.split('\n').filter((each) => each.includes('"additionalWorkingDirectories"'))) {
    const { type, snapshot } = asObject(asObject(ifPossible(() => JSON.parse(line))).attachment);
    if (type === 'environment')
      return asList(asObject(snapshot).additionalWorkingDirectories).map(String).filter(isAbsolute);
  }
  return full || head.includes('"type":"assistant"') ? [] : undefined;
}

export function foldersAddedAtStart(transcriptPath: string): string[] {
  const known = remembered.get(transcriptPath);
  const stats = known ? undefined : statIfThere(transcriptPath);
  if (!stats?.isFile()) return known ?? [];
  const folders = ifPossible(() => foldersIn(headOf(transcriptPath, stats.size), stats.size >= HEAD_BYTES));
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  if (folders) remembered.set(transcriptPath, folders);
  return folders ?? [];
}
