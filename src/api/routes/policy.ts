import { z } from 'zod';
import { parsePolicy } from '../../policy/parse.ts';
import { type Route, route } from '../route.ts';
import { word } from '../schemas/common.ts';
import { policyText, storedPolicy } from '../schemas/policy.ts';

const read = route(
  { method: 'get', path: '/policy', summary: 'The saved policy, as TOML', needs: 'read', answer: storedPolicy },
  ({ access }) => access.policy.read(),
);

const save = route(
  {
    method: 'put',
    path: '/policy',
    summary: 'Save a draft, unless it is invalid or the policy has changed since `version`',
    needs: 'policy',
    body: z.object({ text: policyText, version: word }),
    answer: storedPolicy,
  },
  async ({ access, person, body }) => {
    parsePolicy(body.text, 'The draft');
    await access.policy.save(body, person);
    return access.policy.read();
  },
);

export const POLICY_ROUTES: Route[] = [read, save];
