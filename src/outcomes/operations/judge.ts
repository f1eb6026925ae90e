import { setTimeout as sleep } from 'node:timers/promises';
import { ifPossible } from '../../system/attempt.ts';
import { type Means, readBackOf } from '../readers/read-back.ts';
import type { Sight } from '../readers/reader.ts';
import type { Basis, Verdict } from '../verdict.ts';
import { type Expectation, missingOf } from './expectation.ts';

const DEFAULT_DEADLINE_SECONDS = 10;
const UNUSABLE = 'The contract cannot be read back as it is written. `gatelog outcome begin` says why.';
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;

const NO_SERVER: Sight = { is: 'barred', finding: "Only a team's server reads this contract back." };

export interface Judgement extends Pick<Sight, 'finding' | 'seen'> {
  verdict: Verdict;
  basis: Basis;
  looks: number;
  /** When the deadline passes. */
  due?: number;
}

/** A deadline counts from the first look after the action, so a slow action does not use it up. */
export const dueOf = ({ contract }: Expectation, due?: number | null): number =>
  due ?? Date.now() + (contract.deadline ?? DEFAULT_DEADLINE_SECONDS) * 1000;

export function verdictOf({ is }: Sight, isLate: boolean): Verdict {
  if (is === 'met') return 'verified';
  if (is === 'unseen' || is === 'barred') return 'unverifiable';
  return is === 'failed' || (is === 'unmet' && isLate) ? 'contradicted' : 'pending';
}

/** Looks until the answer is known, `due` passes or `waitMs` is spent. It stores nothing. */
export async function judge(
  expectation: Expectation,
  means: Means,
  { due, waitMs, operation = '' }: { due: number; waitMs: number; operation?: string },
): Promise<Judgement> {
  const missing = missingOf(expectation);
  if (missing.length > 0) {
    return {
      verdict: 'unsupported',
      basis: 'observed',
      finding: `It has no value for ${missing.join(', ')}.`,
      looks: 0,
    };
  }
  const { contract, parameters, folder } = expectation;
  // `begin` refuses such a contract, but a trigger has to open its operation all the same.
  const readBack = ifPossible(() => readBackOf(contract, parameters, folder));
  if (!readBack) return { verdict: 'unverifiable', basis: 'observed', finding: UNUSABLE, looks: 0 };
  const { basis, look } = readBack;
  const until = Math.min(due, Date.now() + waitMs);
  for (let looks = 1; ; looks++) {
    const sight: Sight = contract.server
      ? ((await means.server?.({ operation, contract, parameters, late: Date.now() >= due })) ?? NO_SERVER)
      : await look(means);
    const now = Date.now();
    if (now >= until || !['unmet', 'waiting', 'unseen'].includes(sight.is)) {
      return { verdict: verdictOf(sight, now >= due), basis, finding: sight.finding, seen: sight.seen, looks, due };
    }
    await sleep(Math.min(FIRST_PAUSE_MS * 2 ** (looks - 1), LONGEST_PAUSE_MS, until - now));
  }
}
