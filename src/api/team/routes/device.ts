// All that a device's key can do.
import { z } from 'zod';
import { signerOf } from '../../../ledger/identity.ts';
import { summariesOf } from '../../../team/access/devices.ts';
import { mayRenew, raiseAlone } from '../../../team/alerts/problems.ts';
import { askHold, holdOf } from '../../../team/holds/ask.ts';
import { ingest } from '../../../team/logs/ingest.ts';
import { policyAfter } from '../../../team/policy/versions.ts';
import { batch, batchReply, checkIn, checkInReply, holdQuestion, holdReply, identity } from '../../../team/protocol.ts';
import { found, type Route } from '../../route.ts';
import { word } from '../../schemas/common.ts';
import { deviceOf, siteOf, type TeamAccess, teamRoute } from '../team-access.ts';

const me = teamRoute(
  {
    method: 'get',
    path: '/me',
    summary: 'Whose key this is, and how many of its records are witnessed',
    needs: 'device',
    answer: identity,
  },
  async ({ access }) => {
    const { key, workspace } = deviceOf(access);
    const [{ records = 0 } = {}] = await summariesOf(access.team.store.db, [key]);
    const verifier = signerOf(workspace.identity).key.text;
    return { id: key.id, name: key.name, workspace: workspace.name, verifier, records };
  },
);

const report = teamRoute(
  {
    method: 'post',
    path: '/me/check-in',
    summary: 'Say which policy is enforced, and get any newer one',
    needs: 'device',
    body: checkIn,
    answer: checkInReply,
  },
  async ({ context, access, body }) => {
    const [device, { store, rateLimit }] = [deviceOf(access), siteOf(context)];
    await rateLimit.spend(device, 'policy');
    await store.db
      .updateTable('keys')
      .set({ seen: Date.now(), policy: body.version })
      .where('id', '=', device.key.id)
      .execute();
    if (body.unsignable) await raiseAlone(store, device, 'rollback');
    return { policy: await policyAfter(store.db, device.workspace.id, body.issued), renewal: mayRenew(device.key) };
  },
);

const send = teamRoute(
  {
    method: 'post',
    path: '/me/records',
    summary: 'Send a batch of records, to be verified and cosigned',
    needs: 'device',
    body: batch,
    answer: batchReply,
  },
  async ({ context, access, body }) => {
    const [device, { store, rateLimit, metrics }] = [deviceOf(access), siteOf(context)];
    await rateLimit.spend(device, 'records');
    const { stored, ...reply } = await ingest(store, device, body);
    metrics.add('records_total', stored);
    return reply;
  },
);

const ask = teamRoute(
  {
    method: 'post',
    path: '/me/holds',
    summary: 'Ask about a held call: open its review, or spend its approval',
    needs: 'device',
    body: holdQuestion,
    answer: holdReply,
  },
  async ({ context, access, body }) => {
    const [device, { store, rateLimit }] = [deviceOf(access), siteOf(context)];
    await rateLimit.spend(device, 'holds');
    return askHold(store, device, body);
  },
);

const look = teamRoute(
  {
    method: 'get',
    path: '/me/holds/{id}',
    summary: "How one of the device's holds stands",
    needs: 'device',
    params: z.object({ id: word }),
    answer: holdReply,
  },
  async ({ context, access, params }) => {
    const [device, { store, rateLimit }] = [deviceOf(access), siteOf(context)];
    await rateLimit.spend(device, 'answers');
    return found(await holdOf(store.db, device, params.id), 'hold');
  },
);

export const DEVICE_ROUTES: Route<TeamAccess>[] = [me, report, send, ask, look];
