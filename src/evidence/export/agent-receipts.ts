// Calls as one chain of Agent Receipts 0.5.0 (agentreceipts.ai), one receipt a line.
import { asList, asText, type JsonObject } from '../../event/json.ts';
import type { Selection, SignedLog } from '../../ledger/query-bundles.ts';
import type { ShownRecord } from '../../ledger/query-records.ts';
import { toHex, utf8 } from '../../proof/bytes.ts';
import { canonical } from '../../proof/canonical.ts';
import { sha256 } from '../../proof/primitives.ts';
import type { VerifierKey } from '../../proof/verifier-key.ts';
import { type PairedCall, pairedCalls } from './calls.ts';
import { type Exporter, jsonLines, shownPages } from './shown.ts';

const CONTEXT = ['https://www.w3.org/ns/credentials/v2', 'https://agentreceipts.ai/context/v2'];
const BASE58 = '123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz';

/** The taxonomy's type for each class, with its default risk, which an issuer may not lower. */
const ACTIONS = new Map<unknown, [type: string, risk: string]>([
  ['fs_read', ['filesystem.file.read', 'low']],
  ['fs_write', ['filesystem.file.modify', 'medium']],
  ['shell', ['system.command.execute', 'high']],
  ['network', ['data.api.read', 'low']],
]);

/** A `did:key` holds the public key itself, so a verifier needs nothing else to check a signature. */
export function didOf({ publicKey }: VerifierKey): string {
  let digits = '';
  for (let rest = BigInt(`0xed01${toHex(publicKey)}`); rest > 0n; rest /= 58n)
    digits = BASE58[Number(rest % 58n)] + digits;
  return `did:key:z${digits}`;
}

/** A UUID of version 8, the same for the same name. */
const uuidOf = (name: string): string =>
  toHex(sha256(name)).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');

function outcomeOf({ first, end }: PairedCall): JsonObject {
  const isStopped = end ? end.outcome === 'refused' : first.decision === 'wall' || first.decision === 'hold';
  if (isStopped) return { status: 'failure', error: `refused by Gatelog: ${first.rules?.join(', ') ?? 'policy'}` };
  if (!end || end.outcome === 'background') return { status: 'pending' };
  if (end.outcome === 'completed') return { status: 'success' };
  return { status: 'failure', error: end.exitCode === undefined ? end.outcome : `exit code ${end.exitCode}` };
}

/** It has no `parameters_hash`: that one is unsalted, so a short input could be guessed from it. */
function actionOf({ seq, time, tool, class: toolClass, details = {} }: ShownRecord, origin: string): JsonObject {
  const [type, risk] = ACTIONS.get(toolClass) ?? ['unknown', 'medium'];
  const facts = toolClass === 'shell' ? [details.programs] : [details.writes, details.reads, details.hosts];
  const target = { system: tool ?? 'unknown', resource: asText(facts.flatMap(asList)[0]) };
  const record = `${origin}/${seq}`;
  return { id: `act_${uuidOf(record)}`, type, risk_level: risk, timestamp: time, target, idempotency_key: record };
}

function issuerOf({ host, model, session, agent, agentType, imported }: ShownRecord, id: string): JsonObject {
  const runtime = agent || imported ? { agent_id: agent, agent_type: agentType, imported } : undefined;
  return { id, type: 'AIAgent', name: host, model, session_id: session, runtime };
}

/** Gives the function that makes each next receipt of a new chain. */
function chainOf({ signer, checkpoint: { origin } }: SignedLog, chosen: Selection): (call: PairedCall) => JsonObject {
  const [did, now] = [didOf(signer.key), new Date().toISOString()];
  const chainId = `${origin}/${chosen.kind === 'session' ? chosen.session : chosen.kind}/${now}`;
  const verificationMethod = `${did}#${did.slice('did:key:'.length)}`;
  let [sequence, previous]: [number, string | null] = [0, null];
  return (call) => {
    const { first } = call;
    const unsigned = {
      '@context': CONTEXT,
      id: `urn:receipt:${uuidOf(`${chainId}/${first.seq}`)}`,
      type: ['VerifiableCredential', 'AgentReceipt'],
      version: '0.5.0',
      issuer: issuerOf(first, did),
      issuanceDate: now,
      credentialSubject: {
        principal: { id: `urn:gatelog:actor:${encodeURIComponent(first.actor)}` },
        action: actionOf(first, origin),
        outcome: outcomeOf(call),
        chain: { sequence: ++sequence, previous_receipt_hash: previous, chain_id: chainId },
        correlation_id: first.call || undefined,
      },
    };
    const signed = utf8(canonical(unsigned));
    previous = `sha256:${toHex(sha256(signed))}`;
    const proofValue = `u${Buffer.from(signer.sign(signed)).toString('base64url')}`;
    const proof = { type: 'Ed25519Signature2020', created: now, verificationMethod, proofPurpose: 'assertionMethod' };
    return { ...unsigned, proof: { ...proof, proofValue } };
  };
}

export const agentReceipts: Exporter = async function* (source, chosen, extras) {
  const receiptOf = chainOf(source, chosen);
  for await (const calls of pairedCalls(shownPages(source, chosen, extras))) yield jsonLines(calls.map(receiptOf));
};
