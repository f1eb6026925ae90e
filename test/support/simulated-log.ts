import { randomBytes, randomUUID } from 'node:crypto';
import type { JsonObject } from '../../src/event/json.ts';
import { newIdentity, signerOf } from '../../src/ledger/identity.ts';
import { canonical } from '../../src/proof/canonical.ts';
import { type Signer, signCheckpoint } from '../../src/proof/checkpoint.ts';
import { GrowingTree, leafHash } from '../../src/proof/merkle.ts';
import { toBase64 } from '../../src/proof/primitives.ts';
import { type Batch, claimMessage, hashOfKey } from '../../src/team/protocol.ts';

const SESSION_RECORDS = 200;
const TOOLS = ['Bash', 'Read', 'Edit', 'Grep', 'Write'];

/** A device's log without a device: signed records of the usual size and mix, in memory. */
export class SimulatedLog {
  readonly signer: Signer = signerOf(newIdentity());
  readonly tree: GrowingTree = new GrowingTree();
  private readonly claim: string;
  private bodies: string[] = [];
  private session = '';

  constructor(deviceKey: string) {
    this.claim = toBase64(this.signer.sign(claimMessage(hashOfKey(deviceKey))));
  }

  /** Adds calls and their results, by turns. One call in a hundred crosses a boundary. */
  add(count: number, fields: JsonObject = {}): this {
    const random = randomBytes(64 * count);
    const commitment = (nth: number): string => random.toString('base64url', 32 * nth, 32 * (nth + 1));
    for (let made = 0; made < count; made++) {
      const seq = this.tree.size;
      if (seq % SESSION_RECORDS === 0) this.session = randomUUID();
      const ruling = seq % 200 === 100 ? { decision: 'watch', rules: ['Pushes'] } : { decision: 'pass' };
      const turn =
        seq % 2 === 0
          ? { type: 'tool.requested', ...ruling }
          : { type: 'tool.completed', request: seq - 1, outcome: 'ok' };
      const body = canonical({
        v: 1,
        seq,
        time: new Date().toISOString(),
        host: 'claude-code',
        actor: 'u_0123456789ab',
        session: this.session,
        prompt: this.session,
        call: `toolu_${String(seq >> 1).padStart(24, '0')}`,
        tool: TOOLS[(seq >> 1) % TOOLS.length],
        class: 'shell',
        policy: 'p'.repeat(22),
        commitments: { input: commitment(2 * made), details: commitment(2 * made + 1) },
        ...turn,
        ...fields,
      });
      this.bodies.push(body);
      this.tree.add(leafHash(body));
    }
    return this;
  }

  /** All the records from number `from` on, under a checkpoint of the whole log. */
  batch(from = 0): Batch {
    const { size } = this.tree;
    const checkpoint = signCheckpoint({ size, root: this.tree.root() }, this.signer);
    const records = from < size ? this.bodies.slice(from - size).map((body) => ({ body })) : [];
    return { checkpoint, key: this.signer.key.text, rotations: [], claim: this.claim, from, records, proof: [] };
  }

  /** Frees the bodies so far, which no later batch will hold. */
  forget(): void {
    this.bodies = [];
  }
}
