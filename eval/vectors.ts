// Public test vectors for the Merkle proofs (transparency-dev/merkle) and RFC 8785 (cyberphone/json-canonicalization).
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { canonical } from '../src/proof/canonical.ts';
import { verifyConsistency, verifyInclusion } from '../src/proof/merkle-verify.ts';
import { fromBase64 } from '../src/proof/primitives.ts';
import { jsonLines } from '../test/support/json-lines.ts';

type Proved = { name: string; proof: string[] | null; wantErr: boolean };
type Inclusion = Proved & { leafIdx: number; treeSize: number; root: string; leafHash: string };
type Consistency = Proved & { size1: number; size2: number; root1: string; root2: string };
type Canonical = { name: string; input: string; output: string };

const head = (size: number, root: string | null) => ({ size, root: fromBase64(root ?? '') });
const path = ({ proof }: Proved) => (proof ?? []).map(fromBase64);

/** The names of the vectors that give the wrong answer, and how many there are in all. */
function checkVectors(dataFolder: string): { file: string; total: number; wrong: string[] }[] {
  const check = <Row extends { name: string }>(file: string, holds: (row: Row) => boolean) => {
    const rows = jsonLines<Row>(readFileSync(join(dataFolder, 'vectors', file), 'utf8'));
    return { file, total: rows.length, wrong: rows.filter((row) => !holds(row)).map(({ name }) => name) };
  };
  return [
    check<Inclusion>(
      'merkle-inclusion.jsonl',
      (row) =>
        verifyInclusion(fromBase64(row.leafHash ?? ''), row.leafIdx, path(row), head(row.treeSize, row.root)) !==
        row.wantErr,
    ),
    check<Consistency>(
      'merkle-consistency.jsonl',
      (row) => verifyConsistency(head(row.size1, row.root1), head(row.size2, row.root2), path(row)) !== row.wantErr,
    ),
    check<Canonical>('jcs.jsonl', (row) => canonical(JSON.parse(row.input)) === row.output),
  ];
}

export async function evaluate(dataFolder: string): Promise<boolean> {
  const results = checkVectors(dataFolder);
  for (const { file, total, wrong } of results)
    console.log(`${file}: ${total - wrong.length} of ${total} ${wrong.join(' ')}`);
  return results.every(({ total, wrong }) => total > 0 && wrong.length === 0);
}
