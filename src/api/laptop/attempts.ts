import { rmSync } from 'node:fs';
import { GatelogError } from '../../event/error.ts';
import { count } from '../../event/words.ts';
import type { Home } from '../../system/home.ts';
import { readStored, writeStored } from '../../system/stored.ts';
import { consoleFile } from './files.ts';

const FREE_ATTEMPTS = 5;
const MINUTE_MS = 60_000;
const MAX_PAUSE_MS = 60 * MINUTE_MS;

interface Attempts {
  /** Names the passphrase that they were made at. A new one starts afresh. */
  salt: string;
  made: number;
  latest: number;
}

/**
 * Counts an attempt before it is checked, so that neither many at once nor a killed server gets a free one. After
 * five, each waits for a pause that doubles from a minute to an hour.
 */
export function spendAttempt(home: Home, salt: string): void {
  const path = consoleFile(home, 'attempts');
  const stored = readStored<Attempts>(path);
  const { made, latest } = stored?.salt === salt ? stored : { made: 0, latest: 0 };
  const pause = made < FREE_ATTEMPTS ? 0 : Math.min(MINUTE_MS * 2 ** (made - FREE_ATTEMPTS), MAX_PAUSE_MS);
  const left = pause - Math.abs(Date.now() - latest);
  if (left > 0) {
    const hint = `Try again in ${count(Math.ceil(left / MINUTE_MS), 'minute')}.`;
    throw new GatelogError('too-many', 'There were too many wrong passphrases.', hint);
  }
  writeStored(path, { salt, made: made + 1, latest: Date.now() } satisfies Attempts);
}

export function forgetAttempts(home: Home): void {
  rmSync(consoleFile(home, 'attempts'), { force: true });
}
