import type { Basis, Verdict } from '../verdict.ts';

/** Why a claim got its verdict, as a word that can be sealed. */
export type Cause =
  | 'passed'
  | 'failed'
  | 'not-run'
  | 'nothing-checked'
  | 'stale'
  | 'part-run'
  | 'wrong-count'
  | 'running'
  | 'unreadable'
  | 'found'
  | 'no-commit'
  | 'unknown-commit'
  | 'unreachable-commit'
  | 'uncommitted'
  | 'no-remote'
  | 'no-branch'
  | 'not-pushed'
  | 'airgap'
  | 'outage';

/** What the person should know, whatever the verdict. */
export type Note = 'changed-by-others' | 'tests-deleted' | 'tests-skipped' | 'other-run-failed';

export interface Judgement {
  verdict: Verdict;
  basis: Basis;
  cause: Cause;
  /** The evidence in a sentence, for the agent and the person. Not stored. */
  finding: string;
  /** The `seq` of the record that it rests on. */
  evidence?: number;
  commit?: string;
  /** What would settle the matter. */
  command?: string;
  notes?: [Note, string][];
}
