import { GatelogError } from '../../event/error.ts';
import { clip } from '../../event/words.ts';
import type { Contract } from '../../policy/contract.ts';
import type { Values } from '../../policy/placeholders.ts';
import { findSecrets } from '../../scan/secrets/find.ts';
import { readBackOf } from '../readers/read-back.ts';
import { badValue } from '../readers/reader.ts';

const MAX_VALUE = 1000;

/** What an operation expects, fixed when it begins. Only a trigger can leave a parameter without a value. */
export type Expectation = { contract: Contract; parameters: Values; folder: string };

export const missingOf = ({ contract, parameters }: Expectation): string[] =>
  (contract.params ?? []).filter((name) => !Object.hasOwn(parameters, name));

function checkValue({ name: contract, params = [] }: Contract, name: string, value: string): void {
  if (!params.includes(name)) {
    const hint = params.length ? `Its parameters are: ${params.join(', ')}.` : 'It takes none.';
    throw new GatelogError('bad-input', `The contract ${contract} has no parameter "${clip(name, 60)}".`, hint);
  }
  if (value === '' || value.length > MAX_VALUE) throw badValue(name, `must have 1 to ${MAX_VALUE} characters`);
  if (/\p{Cc}/u.test(value) || !value.isWellFormed()) throw badValue(name, 'must be one line of text');
  if (findSecrets(value).length > 0) throw badValue(name, 'looks like a credential, and parameters are kept');
}

/** Adds the values that are still missing. One that is fixed stays. */
export function completed(expectation: Expectation, given: Values): Expectation {
  const { contract, parameters, folder } = expectation;
  for (const [name, value] of Object.entries(given)) {
    checkValue(contract, name, value);
    if (Object.hasOwn(parameters, name) && parameters[name] !== value) {
      throw new GatelogError(
        'conflict',
        `The parameter ${name} was fixed when the operation began.`,
        'Begin another operation.',
      );
    }
  }
  const whole = { contract, parameters: { ...parameters, ...given }, folder };
  const missing = missingOf(whole);
  if (missing.length > 0) {
    const hint = `Give ${missing.map((name) => `${name}=VALUE`).join(' ')}.`;
    throw new GatelogError('bad-input', `The contract ${contract.name} needs ${missing.join(', ')}.`, hint);
  }
  readBackOf(contract, whole.parameters, folder);
  return whole;
}
