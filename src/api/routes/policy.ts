import { z } from 'zod';
import { FLOW_RULES } from '../../flow/rules.ts';
import { RULES } from '../../guard/rules/all.ts';
import { parsePolicy } from '../../policy/parse.ts';
import type { Boundary } from '../../policy/schema.ts';
import { ifPossible } from '../../system/attempt.ts';
import { type Route, route } from '../route.ts';
import { word } from '../schemas/common.ts';
import { policyText, type RuleNote, ruleNote, storedPolicy } from '../schemas/policy.ts';

const NAMED_PATTERNS = 4;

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

function noteOn({ name, reason = '', commands = [], files = [], web = [], tools = [] }: Boundary): RuleNote {
  const patterns = [...commands, ...files, ...web, ...tools].map((pattern) => `\`${pattern}\``);
  const more = patterns.length > NAMED_PATTERNS ? ` and ${patterns.length - NAMED_PATTERNS} more` : '';
  const about = `${reason} It covers ${patterns.slice(0, NAMED_PATTERNS).join(', ')}${more}.`.trim();
  return { rule: name, boundary: true, about };
}

const notes = route(
  {
    method: 'get',
    path: '/policy/rules',
    summary: "What each built-in rule, and each of the saved policy's boundaries, is for",
    needs: 'read',
    answer: z.object({ rules: z.array(ruleNote) }),
  },
  async ({ access }) => {
    const { text, source } = await access.policy.read();
    const own = ifPossible(() => parsePolicy(text, source).boundary) ?? [];
    const builtIn = [...RULES, ...FLOW_RULES].map(({ id, reason, safer }) => ({
      rule: id,
      boundary: false,
      about: `${reason}. Safer: ${safer}`,
    }));
    return { rules: [...own.map(noteOn), ...builtIn] };
  },
);

export const POLICY_ROUTES: Route[] = [read, save, notes];
