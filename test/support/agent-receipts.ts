// Checks Agent Receipts from the specification alone. It shares no code with Gatelog, down to the curve.
import { ed25519 } from '@noble/curves/ed25519.js';
import { sha256 } from '@noble/hashes/sha2.js';

export interface AgentReceipt {
  credentialSubject: { chain: { sequence: number; previous_receipt_hash: string | null; chain_id: string } };
  proof: { verificationMethod: string; proofValue: string };
}

const BASE58 = '123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz';

function signedBytes({ proof: _, ...unsigned }: AgentReceipt): Uint8Array {
  const sorted = (_key: string, value: unknown): unknown =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return Buffer.from(JSON.stringify(unsigned, sorted));
}

export function keyOfDid(did: string): Uint8Array {
  const digits = /^did:key:z(\w+)/.exec(did)?.[1] ?? '';
  const hex = [...digits].reduce((sum, digit) => sum * 58n + BigInt(BASE58.indexOf(digit)), 0n).toString(16);
  if (!hex.startsWith('ed01')) throw new Error(`${did} is no Ed25519 key.`);
  return Buffer.from(hex.slice(4), 'hex');
}

export const receiptHash = (receipt: AgentReceipt): string =>
  `sha256:${Buffer.from(sha256(signedBytes(receipt))).toString('hex')}`;

export const isSigned = (receipt: AgentReceipt, key = keyOfDid(receipt.proof.verificationMethod)): boolean =>
  ed25519.verify(Buffer.from(receipt.proof.proofValue.slice(1), 'base64url'), signedBytes(receipt), key);

export function isSoundChain(receipts: AgentReceipt[]): boolean {
  return receipts.every((receipt, at) => {
    const [before, { chain }] = [receipts[at - 1], receipt.credentialSubject];
    const follows = chain.previous_receipt_hash === (before ? receiptHash(before) : null);
    const sameChain = chain.chain_id === receipts[0]?.credentialSubject.chain.chain_id;
    return follows && sameChain && chain.sequence === at + 1 && isSigned(receipt);
  });
}
