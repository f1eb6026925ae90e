import { type Crossing, strictness } from '../event/decision.ts';
import type { Policy } from '../policy/policy.ts';

export const strictestFirst = (a: Crossing, b: Crossing): number => strictness(b.response) - strictness(a.response);

/** Gives each built-in rule the response that the policy sets for it, and puts the strictest crossing first. */
export function rank(crossings: Crossing[], policy: Policy): Crossing[] {
  const adjusted = crossings.flatMap((crossing) => {
    const response = (crossing.boundary ? undefined : policy.rule?.[crossing.rule]?.response) ?? crossing.response;
    return response === 'off' ? [] : { ...crossing, response };
  });
  return adjusted.sort(strictestFirst);
}
