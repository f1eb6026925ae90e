import { type Crossing, type Response, strictness } from '../event/decision.ts';
import type { Policy } from '../policy/policy.ts';

export const strictestFirst = (a: Crossing, b: Crossing): number => strictness(b.response) - strictness(a.response);

/** On a team's device, the response that the local policy sets for a rule, if it is stricter than the team's. */
export function raisedLocally({ team }: Policy, rule: string, teams: Response | 'off'): Response | undefined {
  const local = team?.local.rule?.[rule]?.response;
  if (local === undefined || local === 'off') return undefined;
  return teams === 'off' || strictness(local) > strictness(teams) ? local : undefined;
}

/** Whether the team, or the one policy that there is, has switched a rule off, and nothing local brings it back. */
export const isOff = (policy: Policy, rule: string): boolean =>
  policy.rule?.[rule]?.response === 'off' && !raisedLocally(policy, rule, 'off');

/** Gives each built-in rule the response that the policy sets for it, and puts the strictest crossing first. */
export function rank(crossings: Crossing[], policy: Policy): Crossing[] {
  const adjusted = crossings.flatMap((crossing) => {
    const response = (crossing.boundary ? undefined : policy.rule?.[crossing.rule]?.response) ?? crossing.response;
    const raised = crossing.boundary ? undefined : raisedLocally(policy, crossing.rule, response);
    if (raised) return { ...crossing, response: raised, local: true };
    return response === 'off' ? [] : { ...crossing, response };
  });
  return adjusted.sort(strictestFirst);
}

/** The team's own responses to the rules that the local policy has raised. They still count. */
export function beneathLocal(crossings: Crossing[], policy: Policy): Crossing[] {
  if (!policy.team) return [];
  const raised = crossings.filter((crossing) => !crossing.boundary && rank([crossing], policy)[0]?.local);
  return rank(raised, { ...policy, team: undefined });
}
