import { z } from 'zod';
import { MAX_CREDENTIAL } from '../../../outcomes/operations/credentials.ts';
import { isoTime } from '../../../outcomes/store.ts';
import { shortName } from '../../../policy/contract.ts';
import { reportOnCommit } from '../../../team/contracts/commit-report.ts';
import { setCredential } from '../../../team/contracts/credentials.ts';
import { commitHash, commitReport, verification, verificationReply } from '../../../team/contracts/protocol.ts';
import { verifyForDevice } from '../../../team/contracts/verify.ts';
import type { Route } from '../../route.ts';
import { DONE, done } from '../../schemas/common.ts';
import { deviceOf, siteOf, type TeamAccess, teamRoute } from '../team-access.ts';

const list = teamRoute(
  {
    method: 'get',
    path: '/credentials',
    summary: 'The names of the verifier credentials. No route gives a value',
    needs: 'manage',
    answer: z.object({ credentials: z.array(z.object({ name: z.string(), stored: z.string() })) }),
  },
  async ({ access: { team } }) => {
    const own = team.store.db
      .selectFrom('credentials')
      .select(['name', 'stored'])
      .where('workspace', '=', team.workspace.id);
    return {
      credentials: (await own.orderBy('name').execute()).map(({ name, stored }) => ({ name, stored: isoTime(stored) })),
    };
  },
);

const name = z
  .string()
  .refine((text) => shortName.safeParse(text).success, 'must be a letter, then letters, digits, . _ or -');
const ofOne = { path: '/credentials/{name}', needs: 'manage', params: z.object({ name }), answer: done } as const;
const value = z
  .string()
  .trim()
  .min(1)
  .max(MAX_CREDENTIAL)
  .regex(/^\P{Cc}*$/u, 'must be one line of text');

const store = teamRoute(
  { ...ofOne, method: 'put', summary: 'Store a verifier credential, encrypted', body: z.object({ value }) },
  ({ context, access: { team }, person, params, body }) =>
    setCredential(siteOf(context), team.workspace.id, params.name, person, body.value).then(() => DONE),
);

const remove = teamRoute(
  { ...ofOne, method: 'delete', summary: 'Remove a verifier credential' },
  ({ context, access: { team }, person, params }) =>
    setCredential(siteOf(context), team.workspace.id, params.name, person).then(() => DONE),
);

const verify = teamRoute(
  {
    method: 'post',
    path: '/me/verifications',
    summary: "Have the server read back one of the team's contracts",
    needs: 'device',
    body: verification,
    answer: verificationReply,
  },
  async ({ context, access, body }) => {
    await siteOf(context).rateLimit.spend(deviceOf(access), 'outcomes');
    return verifyForDevice(siteOf(context), deviceOf(access), body);
  },
);

const commit = teamRoute(
  {
    method: 'get',
    path: '/me/commits/{commit}',
    summary: 'What `gatelog gate` needs to know of a commit',
    needs: 'device',
    params: z.object({ commit: commitHash }),
    answer: commitReport,
  },
  async ({ context, access, params }) => {
    await siteOf(context).rateLimit.spend(deviceOf(access), 'outcomes');
    return reportOnCommit(access.team.store, access.team.workspace.id, params.commit);
  },
);

export const CONTRACT_ROUTES: Route<TeamAccess>[] = [list, store, remove, verify, commit];
