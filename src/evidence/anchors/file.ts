import { appendFileSync } from 'node:fs';
import { codeOf, GatelogError } from '../../event/error.ts';
import { type Checkpoint, parseCheckpoints } from '../../proof/checkpoint.ts';
import { readText } from '../../system/files.ts';

function checkpointsIn(text: string, path: string): Checkpoint[] {
  try {
    return text.trim() ? parseCheckpoints(text) : [];
  } catch (cause) {
    const hint = 'Give a file that holds only what `gatelog anchor` or `gatelog checkpoint` wrote.';
    throw new GatelogError('bad-input', `${path} holds something that is not a checkpoint.`, hint, { cause });
  }
}

export function readFromFile(path: string): Checkpoint[] {
  const text = readText(path);
  if (text?.trim()) return checkpointsIn(text, path);
  const problem = text === undefined ? `There is no file ${path}.` : `${path} is empty.`;
  throw new GatelogError('not-found', problem, 'Give a file written by `gatelog anchor` or `gatelog checkpoint`.');
}

/** It makes no folder: a drive that is not mounted must not pass for one that is. */
export function appendToFile(path: string, { note }: Checkpoint): void {
  const kept = readText(path) ?? '';
  if (checkpointsIn(kept, path).some((each) => each.note === note)) return;
  try {
    appendFileSync(path, kept ? `\n${note}` : note, { flush: true });
  } catch (cause) {
    const message = `${path} cannot be written (${codeOf(cause)}).`;
    throw new GatelogError('unavailable', message, 'Check that its folder exists, and that you may write there.', {
      cause,
    });
  }
}
