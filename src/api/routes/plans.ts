import { z } from 'zod';
import { confirmPlan, endPlan, findPlan, listPlans } from '../../outcomes/plans/service.ts';
import { type Route, route } from '../route.ts';
import { word } from '../schemas/common.ts';
import { plan } from '../schemas/outcomes.ts';
import { outcomesOf } from './operations.ts';

const ofOne = { params: z.object({ id: word }), answer: plan };

const list = route(
  {
    method: 'get',
    path: '/plans',
    summary: 'The plans that wait for a person, or those in force',
    needs: 'read',
    query: z.object({ status: z.enum(['proposed', 'active']).default('proposed') }),
    answer: z.object({ plans: z.array(plan) }),
  },
  async ({ access, query }) => ({ plans: await listPlans(outcomesOf(access), { statuses: [query.status] }) }),
);

const one = route(
  { ...ofOne, method: 'get', path: '/plans/{id}', summary: 'One plan', needs: 'read' },
  ({ access, params }) => findPlan(outcomesOf(access), params.id),
);

const deciding = (verb: string, summary: string, act: typeof confirmPlan): Route =>
  route(
    { ...ofOne, method: 'post', path: `/plans/{id}/${verb}`, summary, needs: 'decide', ability: 'outcomes' },
    async ({ access, ability, params: { id }, person }) =>
      ability.sealing(await findPlan(outcomesOf(access), id), (store) => act(store, id, person)),
  );

export const PLAN_ROUTES: Route[] = [
  list,
  one,
  deciding('confirm', 'Put a proposed plan in force', confirmPlan),
  deciding('end', 'End a plan, or turn a proposed one down', endPlan),
];
