/**
 * - `verified`: the evidence shows it.
 * - `contradicted`: the evidence shows otherwise.
 * - `unsupported`: there is no evidence, or it is stale.
 * - `pending`: the evidence is still on its way.
 * - `unverifiable`: Gatelog could not look. An outage is never a pass or a failure.
 */
export const VERDICTS = ['verified', 'contradicted', 'unsupported', 'pending', 'unverifiable'] as const;
export type Verdict = (typeof VERDICTS)[number];

/**
 * How Gatelog came to a verdict.
 * - `observed`: from the session's own calls, as the hooks showed them.
 * - `reproduced`: Gatelog itself looked on this machine, such as at a file, a repository or a command's result.
 * - `witnessed`: a system elsewhere said so, such as a git remote or a service.
 */
const BASES = ['observed', 'reproduced', 'witnessed'] as const;
export type Basis = (typeof BASES)[number];

/** Whether the verdict speaks against what the agent said. */
export const refutes = (verdict: Verdict): boolean => verdict === 'contradicted' || verdict === 'unsupported';
