// Everything in a bundle is untrusted. Only `Trust` comes from the person who verifies.
import { GatelogError } from '../event/error.ts';
import type { Body } from '../event/record.ts';
import { type BundleHead, type BundleRecord, type Scope, statementOf } from './bundle.ts';
import { BundleReader } from './bundle-reader.ts';
import { hashIn, RecordCheck } from './bundle-records.ts';
import { checkEnvelope, checkRecordShape, headIfWhole } from './bundle-shape.ts';
import { sameBytes } from './bytes.ts';
import { type Checkpoint, parseCheckpoint } from './checkpoint.ts';
import { Fault } from './fault.ts';
import { extendsHead } from './merkle-verify.ts';
import { KeyChain } from './rotation.ts';
import { parseVerifierKey, signs, type VerifierKey } from './verifier-key.ts';

export interface Trust {
  /** The log's key, or an earlier one. Where a server exported the bundle, its key too. */
  keys?: readonly VerifierKey[];
  /** Checkpoints that were kept elsewhere. */
  anchors?: readonly Checkpoint[];
}

export interface SoundBundle {
  ok: true;
  scope: Scope;
  key: string;
  exporter: string;
  /** `unknown`: no key was pinned, so anyone could have made the bundle. */
  signer: 'pinned' | 'unknown';
  /** The size of the log at its checkpoint. */
  size: number;
  records: number;
  pruned: number;
  gaps: number;
  /** How many of the log's records an anchor vouches for, and how many anchors the bundle has no proof for. */
  anchored: number;
  anchorsUnchecked: number;
}

export type BundleVerification = SoundBundle | { ok: false; fault: { seq?: number; message: string } };

/** Hears each record as it is read. It counts as proved only once the whole bundle is found sound. */
export type RecordListener = (body: Body, record: BundleRecord) => void;

function checkKeys(head: BundleHead, checkpoint: Checkpoint, pinned: readonly VerifierKey[]): KeyChain {
  const chain = new KeyChain(head.rotations, parseVerifierKey(head.key));
  if (chain.keyAt(checkpoint.size).text !== head.key || !chain.signed(checkpoint)) {
    throw new Fault('Its checkpoint is not signed by the key that it names.');
  }
  if (pinned.length === 0) return chain;
  if (!pinned.some((key) => chain.leadsFrom(key, checkpoint.size))) {
    throw new Fault(`It is signed by ${head.key}, which is not the pinned key and did not take over from it.`);
  }
  if (head.exporter === head.key || pinned.some(({ text }) => text === head.exporter)) return chain;
  throw new Fault(`Its records were chosen by the holder of another key, which is not pinned: ${head.exporter}.`);
}

/** The log's roots, by size, as far as the head proves them. */
function provedRoots(head: BundleHead, checkpoint: Checkpoint): [number, Uint8Array][] {
  const earlier = head.extends.map(({ size, root, proof }): [number, Uint8Array] => {
    if (extendsHead({ size, root: hashIn(root) }, checkpoint, proof.map(hashIn))) return [size, hashIn(root)];
    throw new Fault(`Its checkpoint does not extend the earlier head of ${size} records.`);
  });
  return [...earlier, [checkpoint.size, checkpoint.root]];
}

function checkAnchors(anchors: readonly Checkpoint[], roots: Map<number, Uint8Array>, chain: KeyChain): number[] {
  return anchors.flatMap((anchor) => {
    if (anchor.origin !== chain.keyAt(0).name) throw new Fault(`The anchor is of another log, ${anchor.origin}.`);
    const root = roots.get(anchor.size);
    if (!root) return [];
    if (!chain.signed(anchor)) throw new Fault("The anchor is not signed by the log's key.");
    if (sameBytes(root, anchor.root)) return anchor.size;
    throw new Fault(`The first ${anchor.size} records of its log are not the ones that the anchor signs.`);
  });
}

/** Verifies a bundle from its text, piece by piece. */
export class BundleVerifier {
  private check?: RecordCheck;
  /** Records that came before the head was whole, as when a tool has sorted the fields. */
  private readonly early: unknown[] = [];
  private failure?: BundleVerification;
  private readonly reader = new BundleReader({
    opened: (before) => {
      const head = headIfWhole(before);
      if (head) this.begin(head);
    },
    record: (value) => (this.check ? this.add(this.check, value) : this.early.push(value)),
  });

  constructor(
    private readonly trust: Trust = {},
    private readonly listener?: RecordListener,
  ) {}

  /** False once the bundle has failed, when there is no need to read on. */
  push(chunk: string): boolean {
    this.failure ??= failureOr(() => void this.reader.push(chunk));
    return !this.failure;
  }

  finish(): BundleVerification {
    return this.failure ?? failureOr(() => this.conclude());
  }

  private begin(head: BundleHead): RecordCheck {
    const sizes = new Set(this.trust.anchors?.map(({ size }) => size));
    this.check = new RecordCheck(head, parseCheckpoint(head.checkpoint), sizes);
    return this.check;
  }

  private add(check: RecordCheck, value: unknown): void {
    const record = checkRecordShape(value);
    const body = check.add(record);
    if (body) this.listener?.(body, record);
  }

  private conclude(): SoundBundle {
    const { keys = [], anchors = [] } = this.trust;
    const { head, signature } = checkEnvelope(this.reader.finish());
    const checkpoint = parseCheckpoint(head.checkpoint);
    const chain = checkKeys(head, checkpoint, keys);
    const check = this.check ?? this.begin(head);
    for (const value of this.early) this.add(check, value);
    check.finish();
    if (!signs(parseVerifierKey(head.exporter), statementOf(head, check.digest), signature)) {
      throw new Fault('Its signature does not hold: something in it was added, removed or changed after the export.');
    }
    const met = checkAnchors(anchors, new Map([...check.roots, ...provedRoots(head, checkpoint)]), chain);
    const { scope, key, exporter } = head;
    const anchored = met.reduce((most, size) => Math.max(most, size), 0);
    const reach = { size: checkpoint.size, ...check.counts, anchored, anchorsUnchecked: anchors.length - met.length };
    return { ok: true, scope, key, exporter, signer: keys.length > 0 ? 'pinned' : 'unknown', ...reach };
  }
}

function failureOr<Value>(work: () => Value): Value | BundleVerification {
  try {
    return work();
  } catch (error) {
    if (error instanceof Fault) return { ok: false, fault: { seq: error.seq, message: error.message } };
    if (!(error instanceof GatelogError)) throw error;
    return { ok: false, fault: { message: 'One of its keys or checkpoints is malformed.' } };
  }
}

/** Verifies a bundle or a receipt that is held whole. */
export function verifyBundle(text: string, trust?: Trust, listener?: RecordListener): BundleVerification {
  const verifier = new BundleVerifier(trust, listener);
  verifier.push(text);
  return verifier.finish();
}
