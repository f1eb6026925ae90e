import { z } from 'zod';
import { findOperation, listOperations } from '../../outcomes/operations/find.ts';
import { cancelOperation } from '../../outcomes/operations/service.ts';
import type { OutcomeReading } from '../../outcomes/store.ts';
import type { Access } from '../access.ts';
import { type Route, route } from '../route.ts';
import { flag, limit, whole, word } from '../schemas/common.ts';
import { beginning, contract, type Operation, operation, parameters } from '../schemas/outcomes.ts';

const MAX_WAIT_SECONDS = 60;

export const outcomesOf = ({ db, logs }: Access): OutcomeReading => ({ queries: db, logs });

const visible = async (access: Access, id: string): Promise<Operation> =>
  (await findOperation(outcomesOf(access), id)).operation;

const ofOne = { params: z.object({ id: word }), answer: operation };

const contracts = route(
  {
    method: 'get',
    path: '/contracts',
    summary: 'The contracts that an operation can begin under',
    needs: 'read',
    ability: 'outcomes',
    query: beginning.pick({ folder: true }),
    answer: z.object({ contracts: z.array(contract) }),
  },
  async ({ ability, query }) => ({ contracts: await ability.contracts(query.folder) }),
);

const list = route(
  {
    method: 'get',
    path: '/operations',
    summary: 'The latest operations, the newest first',
    needs: 'read',
    query: z.object({ session: word.optional(), unclosed: flag, limit: limit(100) }),
    answer: z.object({ operations: z.array(operation) }),
  },
  async ({ access, query }) => ({ operations: (await listOperations(outcomesOf(access), query)).reverse() }),
);

const begin = route(
  {
    method: 'post',
    path: '/operations',
    summary: 'Begin an operation: fix what is expected, before the action',
    needs: 'operate',
    ability: 'outcomes',
    body: beginning,
    answer: operation,
  },
  ({ ability, body }) => ability.begin(body),
);

const one = route(
  { ...ofOne, method: 'get', path: '/operations/{id}', summary: 'One operation', needs: 'read' },
  ({ access, params }) => visible(access, params.id),
);

const verify = route(
  {
    ...ofOne,
    method: 'post',
    path: '/operations/{id}/verify',
    summary: 'Read the outcome back, and seal the verdict',
    needs: 'operate',
    ability: 'outcomes',
    body: z.object({
      wait: whole.max(MAX_WAIT_SECONDS).default(0).describe('For how many seconds to keep looking'),
      parameters: parameters.optional().describe("Those that the operation's trigger did not give"),
    }),
  },
  async ({ access, ability, params, body }) =>
    ability.verify(await visible(access, params.id), { waitMs: body.wait * 1000, parameters: body.parameters }),
);

const cancel = route(
  {
    ...ofOne,
    method: 'post',
    path: '/operations/{id}/cancel',
    summary: 'Close an operation that is no longer wanted',
    needs: 'decide',
    ability: 'outcomes',
  },
  async ({ access, ability, params: { id }, person }) =>
    ability.sealing(await visible(access, id), (store) => cancelOperation(store, id, person)),
);

export const OPERATION_ROUTES: Route[] = [contracts, list, begin, one, verify, cancel];
