import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { GatelogError } from '../../event/error.ts';
import { toHex } from '../../proof/bytes.ts';
import { canonical } from '../../proof/canonical.ts';
import type { Checkpoint } from '../../proof/checkpoint.ts';
import { sha256 } from '../../proof/primitives.ts';
import type { Home } from '../../system/home.ts';
import { readStored, writeStored } from '../../system/stored.ts';
import { type Destination, send } from './destination.ts';

/** What the home remembers of a destination, so that `verify` knows where to look. It proves nothing by itself. */
export interface Sending {
  to: Destination;
  /** The last checkpoint that arrived. */
  note?: string;
  /** Why the last attempt failed. */
  problem?: string;
}

const memoryOf = (home: Home, to: Destination): string =>
  join(home.anchors, `${toHex(sha256(canonical(to))).slice(0, 16)}.json`);

export const lastSending = (home: Home, to: Destination): Sending | undefined => readStored(memoryOf(home, to));

export function sendings(home: Home): Sending[] {
  const names = existsSync(home.anchors) ? readdirSync(home.anchors).filter((name) => name.endsWith('.json')) : [];
  return names.flatMap((name) => readStored<Sending>(join(home.anchors, name)) ?? []);
}

export function noteSending(home: Home, sending: Sending): Sending {
  const noted = { note: lastSending(home, sending.to)?.note, ...sending };
  writeStored(memoryOf(home, sending.to), noted);
  return noted;
}

/** A failure is given back and remembered, since at a session's end nobody is there to see it. */
export async function anchor(home: Home, to: Destination, checkpoint: Checkpoint): Promise<Sending> {
  try {
    await send(to, checkpoint);
    return noteSending(home, { to, note: checkpoint.note });
  } catch (error) {
    if (!(error instanceof GatelogError)) throw error;
    const failed = { to, problem: `${error.message} ${error.hint}` };
    // A destination that was given wrongly may hold a credential.
    return error.code === 'bad-input' && 'git' in to ? failed : noteSending(home, failed);
  }
}
