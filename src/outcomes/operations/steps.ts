// What each step of an operation seals. The hooks and the service share these.
import type { Json, JsonObject } from '../../event/json.ts';
import type { Draft } from '../../event/record.ts';
import { kindOf } from '../readers/read-back.ts';
import { isoTime, type Step } from '../store.ts';
import type { Expectation } from './expectation.ts';
import type { Judgement } from './judge.ts';

/** Each record commits to the whole expectation, so a receipt says alone what was checked. */
function recordOf(type: string, id: string, expectation: Expectation, fields: JsonObject, finding?: string): Draft {
  const { contract, parameters } = expectation;
  return {
    type,
    fields: { operation: id, contract: contract.name, reader: kindOf(contract), ...fields },
    content: { expectation: { contract, parameters } as Json },
    details: { parameters, finding },
  };
}

/** `request` is the record of the call that triggered it. */
export function fixed(
  how: 'begun' | 'amended',
  { id, project, expectation }: { id: string; project: string; expectation: Expectation },
  fields: { via: string; request?: number },
): Step {
  return {
    records: [recordOf(`operation.${how}`, id, expectation, fields)],
    terms: { id, project, terms: JSON.stringify(expectation) },
  };
}

export function judged(id: string, expectation: Expectation, judgement: Judgement, via: string): Draft {
  const { verdict, basis, looks, due, finding } = judgement;
  const fields = { verdict, basis, looks, due: due === undefined ? undefined : isoTime(due), via };
  return recordOf('operation.judged', id, expectation, fields, finding);
}
