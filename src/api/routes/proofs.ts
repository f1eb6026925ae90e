import { receiptFor } from '../../ledger/query-bundles.ts';
import { type Route, route } from '../route.ts';
import { integrity, receipt } from '../schemas/proofs.ts';
import { recordAddress } from '../schemas/records.ts';
import { visibleRecord } from './records.ts';

const receiptOf = route(
  {
    method: 'get',
    path: '/records/{log}/{seq}/receipt',
    summary: 'The record and its details, with their proof and a checkpoint. 422 if the log cannot prove it',
    needs: 'read',
    ability: 'receipts',
    params: recordAddress,
    answer: receipt,
  },
  async ({ access, ability, params }) => {
    const { log, seq } = await visibleRecord(access, params);
    return receiptFor(await ability.signedThrough(log, seq), seq, { details: true });
  },
);

const checks = { path: '/integrity', needs: 'read', ability: 'integrity', answer: integrity } as const;

const latest = route({ ...checks, method: 'get', summary: 'The latest check of the whole log' }, ({ ability }) =>
  ability({ afresh: false }),
);

const again = route({ ...checks, method: 'post', summary: 'Start a check of the whole log' }, ({ ability }) =>
  ability({ afresh: true }),
);

export const PROOF_ROUTES: Route[] = [receiptOf, latest, again];
