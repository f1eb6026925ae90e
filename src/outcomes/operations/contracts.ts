import { GatelogError } from '../../event/error.ts';
import { clip } from '../../event/words.ts';
import type { Contract } from '../../policy/contract.ts';
import type { InForce } from '../../policy/policies.ts';
import type { Policy } from '../../policy/policy.ts';

/** Of two with one name the first counts, so a repository cannot replace the person's own. */
export const contractsOf = ({ contract = [] }: Pick<Policy, 'contract'>): Contract[] =>
  contract.filter(({ name }, at) => contract.findIndex((other) => other.name === name) === at);

/** Why a table of the policy may be missing: a file that is broken, or that waits for trust. */
export function whyMissing(table: 'contract' | 'plan', { sources }: InForce): string | undefined {
  const waiting = sources.find(({ untrusted }) => untrusted?.split(', ').includes(table));
  const broken = sources.find(({ error }) => error)?.error;
  return (
    broken ?? (waiting && `Each [[${table}]] in ${waiting.source} counts only after a person runs \`gatelog trust\`.`)
  );
}

export function contractNamed(name: string, inForce: InForce): Contract {
  const contracts = contractsOf(inForce.policy);
  const found = contracts.find((contract) => contract.name === name);
  if (found) return found;
  const others = contracts.length
    ? `There are: ${contracts.map((each) => each.name).join(', ')}.`
    : 'A person adds a [[contract]] to the policy.';
  throw new GatelogError(
    'not-found',
    `There is no contract "${clip(name, 64)}".`,
    whyMissing('contract', inForce) ?? others,
  );
}

export type ShownContract = Pick<Contract, 'name' | 'description' | 'triggers'> & { params: string[] };

/** What an agent needs in order to begin. */
export const listContracts = (policy: Policy): ShownContract[] =>
  contractsOf(policy).map(({ name, params = [], description, triggers }) => ({ name, params, description, triggers }));
