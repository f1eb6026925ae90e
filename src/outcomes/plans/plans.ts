import type { WideDecider } from '../../session/decider.ts';
import { madeBy } from '../adopt.ts';
import { callsGatelog } from '../own-calls.ts';
import { planInForce } from './terms.ts';

/** Ties a proposed plan to its session, and holds the session's calls to the plan that a person confirmed. */
export const plans: WideDecider = async (situation, { db }) => {
  const { event, place, analysis } = situation;
  if (event.type === 'tool.completed' && callsGatelog(event.call, analysis)) {
    return ({ request }) => {
      const made = madeBy('plans', db, situation, event, request);
      const tell = (plan: string): string =>
        `The agent proposes a plan. To confirm it, in another terminal: gatelog plan confirm ${plan}`;
      return {
        records: made.map((plan) => ({ type: 'plan.adopted', fields: { plan } })),
        toPerson: made.map(tell).join('\n'),
      };
    };
  }
  const plan = event.type === 'tool.requested' && planInForce(db, event.session, place);
  if (!plan) return undefined;
  const outside = (await import('./outside.ts')).outsideOf(plan.terms, event.call, situation, event.folders);
  if (!outside) return undefined;
  const reason = `The person confirmed ${plan.id}, which does not include ${outside}.`;
  const safer = 'If the task needs it, propose a new plan that names it, for the person to confirm.';
  return () => ({ crossings: [{ rule: 'plan.outside', response: 'wall', reason, safer }] });
};
