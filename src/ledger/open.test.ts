import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { newHome } from '../../test/support/test-home.ts';
import { newIdentity } from './identity.ts';
import { openLedger, startLog } from './open.ts';
import { verifyLedger } from './verify.ts';
import { withLedger } from './with-ledger.ts';

test('a first start that was cut off before its key starts again', async () => {
  const home = newHome();
  startLog(home, newIdentity());
  rmSync(home.key);
  await withLedger(home, (ledger) => ledger.note({ type: 'doctor.probed' }));
  expect(verifyLedger(home)).toMatchObject({ ok: true, signed: 1 });
});

test('a log that signed records never starts again by itself', async () => {
  const home = newHome();
  await withLedger(home, (ledger) => ledger.note({ type: 'doctor.probed' }));
  for (const path of [home.key, home.ledger]) rmSync(path);
  expect(() => openLedger(home)).toThrow('The signing key');
});

test('a connection that closes in a transaction lets go of the ledger at once', () => {
  const home = newHome();
  const { db } = openLedger(home);
  db.run('BEGIN IMMEDIATE');
  db.close();
  const next = openLedger(home, 0);
  expect(next.note({ type: 'doctor.probed' }).seq).toBe(0);
  next.db.close();
});
