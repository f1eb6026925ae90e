import { z } from 'zod';
import { isoTime } from '../../../outcomes/store.ts';
import { WITNESS_KINDS } from '../../../team/store/witness-schema.ts';
import { acknowledgeFinding, sightingPage, sightingsOf } from '../../../team/witnesses/findings.ts';
import { hear } from '../../../team/witnesses/hear.ts';
import { addWitness, changeWitness, scope } from '../../../team/witnesses/witnesses.ts';
import { API_ROOT, type Route } from '../../route.ts';
import { DONE, done, flag, limit, whole, word } from '../../schemas/common.ts';
import { label } from '../schemas.ts';
import { siteOf, type TeamAccess, teamRoute } from '../team-access.ts';

const params = z.object({ id: word });
const described = scope.extend({ kind: z.enum(WITNESS_KINDS), name: label });
const witness = described.extend({ id: z.string(), url: z.string(), heard: z.string().nullable() });
export type Witness = z.infer<typeof witness>;

const addressOf = (url: string, id: string): string => `${url}${API_ROOT}/witnesses/${id}/events`;

const list = teamRoute(
  {
    method: 'get',
    path: '/witnesses',
    summary: "The workspace's witnesses",
    needs: 'read',
    answer: z.object({ witnesses: z.array(witness) }),
  },
  async ({ context, access: { team } }) => {
    const rows = await team.store.db
      .selectFrom('witnesses')
      .selectAll()
      .where('workspace', '=', team.workspace.id)
      .orderBy('name')
      .execute();
    return {
      witnesses: rows.map(({ id, kind, name, scope: kept, heard }) => ({
        ...JSON.parse(kept),
        id,
        kind,
        name,
        url: addressOf(siteOf(context).url, id),
        heard: heard === null ? null : isoTime(heard),
      })),
    };
  },
);

const add = teamRoute(
  {
    method: 'post',
    path: '/witnesses',
    summary: 'Add a witness',
    needs: 'manage',
    body: described,
    answer: z.object({ id: z.string(), url: z.string(), secret: z.string().describe('Shown this once') }),
  },
  async ({ context, access: { team }, person, body }) => {
    const made = await addWitness(siteOf(context), team.workspace.id, body, person);
    return { ...made, url: addressOf(siteOf(context).url, made.id) };
  },
);

const ofOne = { path: '/witnesses/{id}', needs: 'manage', params, answer: done } as const;

const change = teamRoute(
  { ...ofOne, method: 'put', summary: 'Set what counts of its later deliveries', body: scope },
  ({ access: { team }, person, params: { id }, body }) =>
    changeWitness(team.store, team.workspace, id, person, body).then(() => DONE),
);

const remove = teamRoute(
  { ...ofOne, method: 'delete', summary: 'Remove a witness. What it has seen stays' },
  ({ access: { team }, person, params: { id } }) =>
    changeWitness(team.store, team.workspace, id, person).then(() => DONE),
);

const deliver = teamRoute(
  {
    method: 'post',
    path: '/witnesses/{id}/events',
    summary:
      "A GitHub delivery that is signed with the witness's secret, or a CloudTrail file with the secret as a bearer token",
    needs: 'nothing',
    params,
    answer: z.object({ added: z.number() }),
  },
  async ({ context, params: { id } }) => {
    const bytes = new Uint8Array(await context.req.arrayBuffer());
    return { added: await hear(siteOf(context), id, bytes, context.req.raw.headers) };
  },
);

const sightings = teamRoute(
  {
    method: 'get',
    path: '/sightings',
    summary: 'Open findings: what crossed with no record, or despite a refusal. With `all`, all that the witnesses saw',
    needs: 'read',
    query: z.object({ all: flag, before: whole.optional(), limit: limit(50) }),
    answer: sightingPage,
  },
  ({ access: { team }, query }) => sightingsOf(team.store.db, team.workspace.id, query),
);

const acknowledge = teamRoute(
  {
    method: 'post',
    path: '/sightings/{id}/acknowledge',
    summary: 'Close a finding',
    needs: 'decide',
    params: z.object({ id: whole }),
    answer: done,
  },
  ({ access: { team }, person, params: { id } }) =>
    acknowledgeFinding(team.store, team.workspace.id, id, person).then(() => DONE),
);

export const WITNESS_ROUTES: Route<TeamAccess>[] = [list, add, change, remove, deliver, sightings, acknowledge];
