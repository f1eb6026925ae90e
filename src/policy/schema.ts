import * as z from 'zod/mini';
import { TAGS } from '../event/call.ts';
import { RESPONSES } from '../event/decision.ts';
import { contract, shortName } from './contract.ts';
import { hasPattern, list, name, patternList, patterns, sentence, word } from './parts.ts';
import { POLICY_VERSION, PRESETS } from './policy.ts';
import { wait } from './wait.ts';

const boundary = z
  .strictObject({
    name,
    response: word(RESPONSES),
    guard: z.optional(name),
    wait: z.optional(wait),
    reason: z.optional(sentence),
    ...patterns,
  })
  .check(
    z.refine(hasPattern, {
      error: 'a boundary needs at least one pattern in commands, files, web or tools',
    }),
  );

const rule = z.strictObject({ response: z.optional(word(['off', ...RESPONSES])), exempt: patternList });

const tool = z.strictObject({ tags: list(word(TAGS)), trusted: z.optional(z.boolean()) });

const plan = z.strictObject({ name: shortName, ...patterns });

const reply = z
  .strictObject({
    name,
    patterns: patternList,
    response: z.optional(word(['watch', 'flag', 'block'])),
    reason: z.optional(sentence),
  })
  .check(
    z.refine(({ patterns }) => patterns?.length, { error: 'a reply rule needs at least one pattern in patterns' }),
  );

const anchor = z.strictObject({
  file: z.optional(sentence.check(z.regex(/^(~?[\\/]|[a-z]:[\\/])/i, 'give a full path, or one that starts with ~/'))),
  git: z.optional(sentence.check(z.trim(), z.minLength(1))),
});

/** One `policy.toml`, as written. */
export const policyFile = z.strictObject({
  version: z.optional(z.literal(POLICY_VERSION)),
  preset: z.optional(word(PRESETS)),
  details: z.optional(word(['none', 'summary'])),
  on_failure: z.optional(word(['closed', 'open'])),
  actor: z.optional(name.check(z.regex(/^[^@]*$/, 'an actor is a stable id, never an email address'))),
  workspace: z.optional(name),
  environment: z.optional(name),
  withhold: z.optional(z.boolean()),
  block_prompts: z.optional(z.boolean()),
  trusted: patternList,
  exempt: patternList,
  context: list(sentence),
  anchor: z.optional(anchor),
  boundary: list(boundary),
  contract: list(contract),
  plan: list(plan),
  reply: list(reply),
  rule: z.optional(z.record(name, rule)),
  tool: z.optional(z.record(name, tool)),
});

export type PolicyFile = z.infer<typeof policyFile>;
export type Boundary = z.infer<typeof boundary>;
export type Patterns = Pick<Boundary, keyof typeof patterns>;
