import * as z from 'zod/mini';
import { TAGS } from '../event/call.ts';
import { RESPONSES } from '../event/decision.ts';
import { POLICY_VERSION, PRESETS } from './policy.ts';

const MAX_ENTRIES = 1000;

/** One of a few words, in any letter case. */
const word = <const Words extends readonly [string, ...string[]]>(words: Words) =>
  z.pipe(z.string().check(z.trim(), z.toLowerCase()), z.enum(words));

const name = z.string().check(z.trim(), z.minLength(1), z.maxLength(200));
const sentence = z.string().check(z.maxLength(2000));
const list = <Item extends z.ZodMiniType>(item: Item) => z.optional(z.array(item).check(z.maxLength(MAX_ENTRIES)));
const patternList = list(z.string().check(z.trim(), z.minLength(1), z.maxLength(1000)));

/** What a boundary, a contract's trigger or a plan matches. */
const patterns = { commands: patternList, files: patternList, web: patternList, tools: patternList };

const boundary = z
  .strictObject({ name, response: word(RESPONSES), guard: z.optional(name), reason: z.optional(sentence), ...patterns })
  .check(
    z.refine(({ commands, files, web, tools }) => [commands, files, web, tools].some((given) => given?.length), {
      error: 'a boundary needs at least one pattern in commands, files, web or tools',
    }),
  );

const rule = z.strictObject({ response: z.optional(word(['off', ...RESPONSES])), exempt: patternList });

const tool = z.strictObject({ tags: list(word(TAGS)), trusted: z.optional(z.boolean()) });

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
  boundary: list(boundary),
  rule: z.optional(z.record(name, rule)),
  tool: z.optional(z.record(name, tool)),
});

export type PolicyFile = z.infer<typeof policyFile>;
export type Boundary = z.infer<typeof boundary>;
export type Patterns = Pick<Boundary, keyof typeof patterns>;
