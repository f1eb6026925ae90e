// Holds the Agent Receipts export against the schema, taxonomy and signed examples of agent-receipts/ar.
import { createPublicKey } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { agentReceipts } from '../src/evidence/export/agent-receipts.ts';
import { withSignedLog } from '../src/ledger/signed-log.ts';
import { homeAt } from '../src/system/home.ts';
import { type AgentReceipt, isSigned, isSoundChain, receiptHash } from '../test/support/agent-receipts.ts';
import { jsonLines } from '../test/support/json-lines.ts';
import { writeSampleLog } from '../test/support/sample-log.ts';

type Action = { type: string; risk_level: string };
type Exported = AgentReceipt & { credentialSubject: { action: Action } };
type Taxonomy = { domains: Record<string, { actions: Action[] }> };
type Example = { receipt: AgentReceipt; expectedReceiptHash: string };

async function exported(): Promise<Exported[]> {
  const home = homeAt(mkdtempSync(join(tmpdir(), 'gl-')));
  try {
    await writeSampleLog(home);
    return jsonLines(await withSignedLog(home, (log) => text(agentReceipts(log, { kind: 'log' }, { details: true }))));
  } finally {
    rmSync(home.folder, { recursive: true });
  }
}

export async function evaluate(dataFolder: string): Promise<boolean> {
  const read = <Value>(name: string): Value =>
    JSON.parse(readFileSync(join(dataFolder, 'vectors/agent-receipts', name), 'utf8'));
  const fitsSchema = addFormats(new Ajv2020({ strict: false })).compile(read<object>('agent-receipt.schema.json'));
  const actions = Object.values(read<Taxonomy>('action-types.json').domains).flatMap((domain) => domain.actions);
  const vectors = read<Record<string, Example> & { keys: { publicKey: string } }>('v050_vectors.json');
  const examples = Object.values(vectors).filter(
    (each): each is Example => typeof each === 'object' && 'receipt' in each,
  );
  const key = Buffer.from(createPublicKey(vectors.keys.publicKey).export({ format: 'jwk' }).x ?? '', 'base64url');
  const receipts = await exported();
  const isListed = ({ type, risk_level }: Action): boolean =>
    type === 'unknown' || actions.some((each) => each.type === type && each.risk_level === risk_level);
  const results: Record<string, boolean[]> = {
    'published examples that the checker accepts': examples.map(
      ({ receipt, expectedReceiptHash }) => isSigned(receipt, key) && receiptHash(receipt) === expectedReceiptHash,
    ),
    'exported receipts that fit the schema': receipts.map((receipt) => fitsSchema(receipt)),
    'exported receipts that fit the taxonomy': receipts.map(({ credentialSubject }) =>
      isListed(credentialSubject.action),
    ),
    'exported chains whose signatures and links hold': [isSoundChain(receipts)],
  };
  for (const [name, each] of Object.entries(results))
    console.log(`${each.filter(Boolean).length} of ${each.length} ${name}`);
  return Object.values(results).every((each) => each.length > 0 && each.every(Boolean));
}
