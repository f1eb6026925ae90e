import type { CheckKind } from '../runners/runner.ts';

export const CLAIM_OF_CHECK = {
  tests: 'tests_pass',
  build: 'build_passes',
  lint: 'lint_passes',
  typecheck: 'typecheck_passes',
} as const satisfies Record<CheckKind, string>;

export type ClaimKind = (typeof CLAIM_OF_CHECK)[CheckKind] | 'committed' | 'pushed';

/** Something that a reply states as done or true. */
export interface Claim {
  kind: ClaimKind;
  /** `all`: "the whole suite". `some`: "the new tests", or a commit beside work said to be uncommitted. */
  extent?: 'all' | 'some';
  /** Quoted numbers of passing tests. One that is not `exact` counts a part, such as "the 3 new tests". */
  counts: { count: number; exact: boolean }[];
  /** Cited commits. */
  hashes: string[];
  /** Where a push is said to have gone: remotes, branches, tags, or `remote/branch`. */
  refs: string[];
}
