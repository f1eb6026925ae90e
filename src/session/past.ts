import { type Git, git } from '../system/git.ts';
import type { Situation } from './decider.ts';

const NO_GIT: Git = async () => ({ stdout: '', stderr: '' });

/** Git, for an event that is happening. A repository as it is now says nothing of one that is past. */
export const gitFor = ({ past }: Pick<Situation, 'past'>): Git => (past === undefined ? git : NO_GIT);

export const timeOf = ({ past }: Situation): number => past ?? Date.now();

/** Whether nothing may be stopped or withheld, and the log only says what would have been. */
export const onlyWatches = ({ policy, past }: Situation): boolean => policy.preset === 'observe' || past !== undefined;
