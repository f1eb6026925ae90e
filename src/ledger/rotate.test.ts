import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { signCheckpoint } from '../proof/checkpoint.ts';
import { ROTATION_TYPE, signRotation } from '../proof/rotation.ts';
import { homeAt } from '../system/home.ts';
import { writeStored } from '../system/stored.ts';
import { readCheckpoint, writeCheckpoint } from './checkpoints.ts';
import { newIdentity, signerOf } from './identity.ts';
import { openLedger } from './open.ts';
import { rotateKey } from './rotate.ts';
import { verifyLedger } from './verify.ts';
import { withLedger } from './with-ledger.ts';

function newLog() {
  const home = homeAt(mkdtempSync(join(tmpdir(), 'gl-')));
  const ledger = openLedger(home);
  onTestFinished(() => {
    ledger.db.close();
    rmSync(home.folder, { recursive: true });
  });
  ledger.note({ type: 'gap' });
  const { publicKey, privateKey } = newIdentity();
  const next = { publicKey, privateKey };
  return { home, ledger, old: signerOf(ledger.identity), next, fresh: signerOf({ ...ledger.identity, ...next }) };
}

test('a process that opened the log before a rotation signs with the new key, and the old one signs no more', async () => {
  const { home, ledger, old } = newLog();
  const { to } = await withLedger(home, (other) => rotateKey(home, other, {}));
  ledger.note({ type: 'gap' });
  await writeCheckpoint(home, ledger);
  expect(verifyLedger(home, { key: old.key })).toMatchObject({ ok: true, key: to, signed: 3 });
  writeFileSync(home.checkpoint, signCheckpoint(readCheckpoint(home), old));
  expect(verifyLedger(home, { key: old.key }).ok).toBe(false);
});

test.each([false, true])(
  'a rotation that is cut short leaves a log that can be signed (sealed: %s)',
  async (sealed) => {
    const { home, ledger, old, next, fresh } = newLog();
    writeStored(home.key, { ...ledger.identity, next });
    if (sealed) ledger.note({ type: ROTATION_TYPE, fields: signRotation(1, old, fresh.key) });
    await withLedger(home, (again) => again.note({ type: 'gap' }));
    expect(verifyLedger(home)).toMatchObject({ ok: true, key: (sealed ? fresh : old).key.text });
    const { to } = await withLedger(home, (again) => rotateKey(home, again, {}));
    expect(verifyLedger(home, { key: old.key })).toMatchObject({ ok: true, key: to });
  },
);

test('a rotation that the old key did not sign fails, and is never signed over', async () => {
  const { home, ledger, old, fresh } = newLog();
  ledger.note({ type: ROTATION_TYPE, fields: { ...signRotation(1, fresh, fresh.key), from: old.key.text } });
  expect(verifyLedger(home).fault).toMatchObject({ seq: 1 });
  await expect(writeCheckpoint(home, ledger)).rejects.toThrow('the old key did not sign it');
});

test('a prune record excuses a missing body only once it is signed', async () => {
  const { home, ledger } = newLog();
  await writeCheckpoint(home, ledger);
  ledger.note({ type: 'prune', fields: { erased: 'records', ranges: [[0, 0]] } });
  ledger.db.run('UPDATE records SET body = NULL, time = NULL, type = NULL WHERE seq = 0');
  expect(verifyLedger(home).fault).toMatchObject({ seq: 0 });
  await writeCheckpoint(home, ledger);
  expect(verifyLedger(home)).toMatchObject({ ok: true, pruned: 1 });
});
