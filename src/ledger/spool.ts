// Where events wait, without content, while the ledger cannot be written.
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ifPossible } from '../system/attempt.ts';
import { makePrivateFolder, PRIVATE_FILE, statIfThere } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { readStored } from '../system/stored.ts';
import { claimDelivery } from './deliveries.ts';
import type { Entry } from './entry.ts';
import type { Ledger } from './ledger.ts';
import { putState, type StateRow } from './state-rows.ts';

/** A file still being written after this long was left by a process that died. */
const ABANDONED_MS = 60_000;
const WRITING = '.writing';

export interface Spooled {
  entries: Entry[];
  /** What the session learnt from the event. */
  state: StateRow[];
  /** The delivery's key, and its enciphered decision in base64. */
  delivery?: string;
  decision?: string;
}

/** What the spool took of the event. A full disk often still takes an empty file: a `mark`, which later becomes a gap. */
export function spool(home: Home, spooled: Spooled): 'all' | 'mark' | 'nothing' {
  const path = join(home.spool, `${Math.round((performance.timeOrigin + performance.now()) * 1000)}-${randomUUID()}`);
  try {
    makePrivateFolder(home.spool);
    try {
      writeFileSync(path + WRITING, JSON.stringify({ v: 1, ...spooled }), { mode: PRIVATE_FILE, flush: true });
    } finally {
      renameSync(path + WRITING, path);
    }
    return 'all';
  } catch {
    return existsSync(path) ? 'mark' : 'nothing';
  }
}

export function spooledFiles(home: Home): string[] {
  if (!existsSync(home.spool)) return [];
  const settled = (path: string): boolean =>
    !path.endsWith(WRITING) || Math.abs(Date.now() - (statIfThere(path)?.mtimeMs ?? Date.now())) > ABANDONED_MS;
  return readdirSync(home.spool)
    .sort()
    .map((name) => join(home.spool, name))
    .filter(settled);
}

/** Seals what waits, each event once however many processes try, and a gap for what the wait cost. */
export function drainSpool(home: Home, ledger: Ledger): void {
  const files = spooledFiles(home);
  if (files.length === 0) return;
  ledger.db.transact(() => {
    const counts = { 'log-unwritable': 0, 'events-lost': 0 };
    for (const path of files) {
      const spooled = ifPossible(() => readStored<Spooled>(path));
      const decision = spooled?.decision ? Buffer.from(spooled.decision, 'base64') : null;
      if (!existsSync(path) || !claimDelivery(ledger.db, spooled?.delivery ?? path.slice(-64), decision)) continue;
      counts[spooled ? 'log-unwritable' : 'events-lost']++;
      for (const entry of spooled?.entries ?? []) ledger.append({ ...entry, fields: { ...entry.fields, late: true } });
      for (const row of spooled?.state ?? []) putState(ledger.db, row);
    }
    for (const [cause, events] of Object.entries(counts)) {
      if (events > 0) ledger.note({ type: 'gap', fields: { cause, events } });
    }
  });
  for (const path of files) rmSync(path, { force: true });
}
