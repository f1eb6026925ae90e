import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { isSoundChain, keyOfDid } from '../../../test/support/agent-receipts.ts';
import { jsonLines } from '../../../test/support/json-lines.ts';
import { writeSampleLog } from '../../../test/support/sample-log.ts';
import { withSignedLog } from '../../ledger/signed-log.ts';
import { homeAt } from '../../system/home.ts';
import { csvCell } from './csv.ts';
import { EXPORTERS } from './formats.ts';

const home = homeAt(mkdtempSync(join(tmpdir(), 'gl-')));
beforeAll(() => writeSampleLog(home));
afterAll(() => rmSync(home.folder, { recursive: true }));

const exported = (format, extras = {}) =>
  withSignedLog(home, (log) => text(EXPORTERS[format](log, { kind: 'session', session: 'one' }, extras)));

test.each(Object.keys(EXPORTERS))('%s holds no other session, and details only when asked', async (format) => {
  expect(await exported(format)).not.toMatch(/\btwo\b|\/work\//);
  expect(await exported(format, { details: true })).toContain('/work/one');
});

test('Agent Receipts make one signed chain, with a receipt for each call', async () => {
  const lines = await exported('agent-receipts');
  const receipts = jsonLines(lines);
  expect(isSoundChain(receipts)).toBe(true);
  expect(isSoundChain(receipts.toSpliced(1, 1))).toBe(false);
  expect(isSoundChain(jsonLines(lines.replace('"success"', '"failure"')))).toBe(false);
  expect(keyOfDid(receipts[0].issuer.id)).toEqual(await withSignedLog(home, async (log) => log.signer.key.publicKey));
  const statuses = receipts.map(({ credentialSubject }) => credentialSubject.outcome.status);
  expect(statuses).toEqual(['success', 'failure', 'failure', 'pending', 'pending']);
  expect(lines.match(/"\w+":null|tool_name|parameters_hash/g)).toEqual(['"previous_receipt_hash":null']);
});

test('OCSF events have what API Activity requires, and a wall is a denial', async () => {
  const events = jsonLines(await exported('ocsf'));
  expect(events).toHaveLength(9);
  for (const event of events) {
    expect(event).toMatchObject({
      category_uid: 6,
      class_uid: 6003,
      type_uid: 600_300 + event.activity_id,
      time: expect.any(Number),
      severity_id: expect.any(Number),
      actor: { session: { uid: 'one' } },
      api: { operation: expect.any(String) },
      src_endpoint: { svc_name: 'claude-code' },
      metadata: { version: '1.6.0', product: { name: 'Gatelog' } },
    });
  }
  expect(events.filter(({ action_id }) => action_id === 2)).toMatchObject([
    { disposition_id: 2, api: { operation: 'Bash' } },
  ]);
});

test.each(['=1+1', '+1', '-1', '@A1', '\tx', '\rx', ' =1', '＝1'])('the CSV cell %j is no formula', (cell) => {
  expect(csvCell(cell)).toBe(`"'${cell}"`);
});

test.each([
  ['a;=1+1;b', `"a;'=1+1;b"`],
  ['a\t@A1', `"a\t'@A1"`],
  ['a\r\n -1', `"a\r\n' -1"`],
  ['a;"+1"', `"a;'""+1"""`],
  ['a=b; c-d', '"a=b; c-d"'],
])('no part of the CSV cell %j is a formula where semicolons or tabs end cells', (cell, written) => {
  expect(csvCell(cell)).toBe(written);
});

test('CSV has a row for each record, with its text quoted', async () => {
  const rows = (await exported('csv')).split('\r\n');
  expect(rows).toHaveLength(11);
  expect(rows[5]).toContain(`"'@Pushes, ""main"""`);
  expect(rows[9]).toContain(`"'=mcp__a__b"`);
});
