import { z } from 'zod';
import { RESPONSES } from '../../event/decision.ts';
import { PRESETS } from '../../policy/policy.ts';
import { whole } from './common.ts';
import { record } from './records.ts';

export const policyText = z.string().max(1024 * 1024);

export const storedPolicy = z.object({
  text: z.string(),
  version: z.string().describe('Changes with the text'),
  source: z.string().describe('Where it is kept'),
});
export type StoredPolicy = z.infer<typeof storedPolicy>;

const patterns = z.array(z.string()).optional();
const response = z.enum(RESPONSES);

export const boundary = z
  .object({
    name: z.string(),
    response,
    guard: z.string().optional(),
    wait: z.number().optional(),
    reason: z.string().optional(),
    commands: patterns,
    files: patterns,
    web: patterns,
    tools: patterns,
  })
  .meta({ id: 'Boundary' });
export type ApiBoundary = z.infer<typeof boundary>;

export const ruleNote = z.object({ rule: z.string(), boundary: z.boolean(), about: z.string().optional() });
export type RuleNote = z.infer<typeof ruleNote>;

export const edit = z.union([
  z.object({ preset: z.enum(PRESETS) }),
  z.object({ at: whole.describe('Its place in the list; past the end adds one'), boundary: boundary.nullable() }),
]);
export type Edit = z.infer<typeof edit>;

export const draft = z.object({
  text: z.string(),
  problem: z.string().optional().describe('Why it cannot be saved'),
  preset: z.enum(PRESETS).optional(),
  boundaries: z.array(boundary),
});
export type Draft = z.infer<typeof draft>;

export const trial = z.object({
  decision: z.string(),
  wouldHave: response.optional(),
  rules: z.array(z.object({ rule: z.string(), response, reason: z.string(), safer: z.string().optional() })),
  effects: z.array(z.object({ kind: z.string(), target: z.string() })),
});
export type Trial = z.infer<typeof trial>;

export const replay = z.object({
  calls: z.number(),
  stopped: z.number().describe("Calls that the draft's boundaries would have stopped"),
  newlyStopped: z.number().describe('Those of them that ran at the time'),
  unknown: z.number().describe('Other calls, that may have been stopped: their details are too few to tell'),
  boundaries: z.array(
    z.object({ name: z.string(), response, matched: z.number(), unknown: z.number(), examples: z.array(record) }),
  ),
});
export type Replay = z.infer<typeof replay>;
