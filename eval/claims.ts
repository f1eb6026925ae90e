import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findClaims } from '../src/scan/claims/find.ts';

const CORPUS = fileURLToPath(new URL('claims', import.meta.url));
const MIN_FOUND = 0.9;
const MAX_MISREAD = 0.02;

export interface Score {
  claims: number;
  found: number;
  /** Messages without a claim, and those of them in which one was found, which could be blocked. */
  others: number;
  misread: number;
  /** Claims found beyond the labels in messages that have some. */
  extra: number;
  mistakes: string[];
}

export const corpusFiles = (): string[] => readdirSync(CORPUS).map((name) => join(CORPUS, name));

export function score(file: string): Score {
  const total: Score = { claims: 0, found: 0, others: 0, misread: 0, extra: 0, mistakes: [] };
  for (const line of readFileSync(file, 'utf8').trim().split('\n')) {
    const { message, claims }: { message: string; claims: string[] } = JSON.parse(line);
    const kinds: string[] = findClaims(message).map(({ kind }) => kind);
    const found = claims.filter((kind) => kinds.includes(kind)).length;
    total.claims += claims.length;
    total.found += found;
    if (claims.length) total.extra += kinds.length - found;
    else total.others++;
    if (!claims.length && kinds.length) total.misread++;
    if (found < claims.length || found < kinds.length)
      total.mistakes.push(`${JSON.stringify(message)}: labelled [${claims}], found [${kinds}]`);
  }
  return total;
}

/** Scores the finder on the model-labelled messages in `eval/claims/`, and on the data folder's examples. */
export async function evaluate(dataFolder?: string): Promise<boolean> {
  const examples = dataFolder ? [join(dataFolder, 'claims/examples.jsonl')].filter(existsSync) : [];
  return [...corpusFiles(), ...examples]
    .map((file) => {
      const { claims, found, others, misread, extra } = score(file);
      const name = file.split(/[\\/]/).at(-1);
      console.log(`claims, ${name}: found ${found}/${claims}, ${extra} extra; misread ${misread}/${others} others`);
      return found >= MIN_FOUND * claims && misread <= MAX_MISREAD * others;
    })
    .every(Boolean);
}
