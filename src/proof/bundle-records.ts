import { type Body, parseBody } from '../event/record.ts';
import { type BundleHead, type BundleRecord, digestWith } from './bundle.ts';
import { fromStrictBase64, sameBytes } from './bytes.ts';
import { commitWith } from './commitment.ts';
import { Fault } from './fault.ts';
import { GrowingTree, HASH_BYTES, leafHash } from './merkle.ts';
import { type Head, verifyInclusion } from './merkle-verify.ts';
import { erasedBy, extend, firstUncovered, type Range } from './ranges.ts';
import { ROTATION_TYPE } from './rotation.ts';

export function hashIn(text: string): Uint8Array {
  const hash = fromStrictBase64(text);
  if (hash?.length === HASH_BYTES) return hash;
  throw new Fault('It has a hash that is not 32 bytes in base64.');
}

function problemWith(
  { seq, details, salts = {} }: BundleRecord,
  body: Body,
  { scope, rotations }: BundleHead,
): string | undefined {
  if (body.seq !== seq) return 'has the body of another record';
  if (scope.kind === 'session' && body.session !== scope.session) return 'belongs to another session';
  // Else a retired key could sign on, by leaving its rotation off the list.
  if (body.type === ROTATION_TYPE && !rotations.some((each) => each.seq === seq && each.to === body.to)) {
    return 'changes the key, and the bundle does not list that rotation';
  }
  const commitments = body.commitments ?? {};
  if (!Object.keys(salts).every((field) => Object.hasOwn(commitments, field))) return 'has a salt for no commitment';
  const opens = details === undefined || commitWith(salts.details ?? '', details) === commitments.details;
  return opens ? undefined : 'has details that are not the ones it committed to';
}

/** Checks a bundle's records, one at a time, against its scope and its checkpoint's head. */
export class RecordCheck {
  digest = '';
  readonly counts = { records: 0, pruned: 0, gaps: 0 };
  /** For a whole log: the roots at the sizes that were asked for. */
  readonly roots = new Map<number, Uint8Array>();
  private last = -1;
  private readonly tree = new GrowingTree();
  private readonly bodiless: Range[] = [];
  private readonly erased: Range[] = [];

  constructor(
    private readonly bundle: BundleHead,
    private readonly head: Head,
    private readonly wantedRoots: ReadonlySet<number>,
  ) {
    this.roots.set(0, this.tree.root());
  }

  /** Gives the body, unless the record was pruned. */
  add(record: BundleRecord): Body | undefined {
    const { seq } = record;
    if (seq <= this.last) throw new Fault(`Record ${seq} is repeated or out of order.`, seq);
    this.last = seq;
    this.digest = digestWith(this.digest, record);
    this.counts.records++;
    if (record.body === undefined) return void this.addPruned(record);
    const body = record.leaf === undefined ? parseBody(record.body) : undefined;
    this.place(record, leafHash(record.body));
    const problem = body ? problemWith(record, body, this.bundle) : 'is malformed';
    if (!body || problem) throw new Fault(`Record ${seq} ${problem}.`, seq);
    for (const range of erasedBy(body)) this.erased.push(range);
    this.counts.gaps += Number(body.type === 'gap');
    return body;
  }

  private addPruned(record: BundleRecord): void {
    const { seq, leaf, details, salts } = record;
    if (leaf === undefined || (details ?? salts) !== undefined || this.bundle.scope.kind !== 'log') {
      throw new Fault(`Record ${seq} has lost its body.`, seq);
    }
    this.place(record, hashIn(leaf));
    extend(this.bodiless, seq);
    this.counts.pruned++;
  }

  private place({ seq, proof }: BundleRecord, leaf: Uint8Array): void {
    if (this.bundle.scope.kind !== 'log') {
      if (proof && verifyInclusion(leaf, seq, proof.map(hashIn), this.head)) return;
      throw new Fault(`Record ${seq} is not in the log that the checkpoint signs: it or its proof was changed.`, seq);
    }
    if (seq !== this.tree.size) throw new Fault(`Record ${this.tree.size} is missing.`, this.tree.size);
    this.tree.add(leaf);
    if (this.wantedRoots.has(this.tree.size)) this.roots.set(this.tree.size, this.tree.root());
  }

  finish(): void {
    if (this.bundle.scope.kind !== 'log') return;
    const { size } = this.tree;
    if (size < this.head.size) throw new Fault(`Record ${size} and all after it are missing.`, size);
    if (size > this.head.size || !sameBytes(this.tree.root(), this.head.root)) {
      throw new Fault('Its records are not the ones that the checkpoint signs: at least one was changed or added.');
    }
    const lost = firstUncovered(this.bodiless, this.erased);
    if (lost !== undefined) throw new Fault(`Record ${lost} has lost its body, and no prune record covers it.`, lost);
  }
}
