import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { GatelogError } from '../event/error.ts';
import type { Transcript } from '../event/transcript.ts';
import { HOSTS } from './registry.ts';

/** The transcripts in these files and folders or, with none given, wherever the hosts keep them. */
export async function transcriptsIn(paths: readonly string[] = []): Promise<Transcript[]> {
  const absent = paths.find((path) => !existsSync(path));
  if (absent) throw new GatelogError('not-found', `There is no ${absent}.`, 'Give a transcript, or a folder of them.');
  const found = await Promise.all(HOSTS.map((host) => host.transcripts?.(homedir(), paths) ?? []));
  return found.flat();
}
