import * as z from 'zod/mini';
import type { JsonObject } from '../event/json.ts';
import { faultsOf } from './contract-faults.ts';
import { list, name, patterns, sentence, word } from './parts.ts';

const MAX_DEADLINE_SECONDS = 7 * 24 * 60 * 60;

/** Such a name is sealed for good, and typed on command lines. */
export const shortName = z
  .string()
  .check(z.regex(/^[A-Za-z][\w.-]{0,63}$/, 'a name starts with a letter, and has up to 64 letters, digits, . _ or -'));

const parameter = z
  .string()
  .check(z.regex(/^[A-Za-z]\w{0,39}$/, "a parameter's name starts with a letter, and has letters, digits or _"));

const text = z.string().check(z.minLength(1), z.maxLength(10_000));
const whole = (least: number, most: number) => z.int().check(z.minimum(least), z.maximum(most));
const oneOrMore = <Item extends z.ZodMiniType>(item: Item) =>
  z.optional(z.union([item, z.array(item).check(z.minLength(1))]));
const members: z.ZodMiniOptional<z.ZodMiniType<JsonObject>> = z.optional(z.record(z.string(), z.json()));
const credential = z.optional(shortName);

/** What is expected of a command's output, a file or a response. */
const content = { contains: oneOrMore(text), json: members };
const rows = { query: text, rows: z.optional(whole(0, 1000)), row: members };

const readBacks = {
  command: z.strictObject({
    run: z.array(z.string().check(z.maxLength(10_000))).check(z.minLength(1), z.maxLength(200)),
    exit: oneOrMore(whole(0, 255)),
    outage: oneOrMore(whole(1, 255)),
    credential,
    ...content,
  }),
  file: z.strictObject({ path: text, exists: z.optional(z.boolean()), sha256: z.optional(text), ...content }),
  git: z.strictObject({
    ref: text,
    remote: z.optional(name),
    commit: z.optional(text),
    exists: z.optional(z.boolean()),
  }),
  http: z.strictObject({
    url: text,
    headers: z.optional(z.record(name, text)),
    credential,
    credential_header: z.optional(name),
    status: oneOrMore(whole(100, 599)),
    pending: members,
    ...content,
  }),
  sqlite: z.strictObject({ path: text, ...rows }),
  postgres: z.strictObject({ url: text, credential, ...rows }),
  github: z.strictObject({
    repository: text,
    pull: z.optional(z.union([text, z.int()])),
    branch: z.optional(text),
    state: z.optional(word(['open', 'merged', 'closed'])),
    base: z.optional(text),
    commit: z.optional(text),
    checks: z.optional(z.union([z.boolean(), z.array(name)])),
    api: z.optional(text),
    credential,
  }),
};

/** How each kind of read-back is described. */
export type ReadBacks = { [Kind in keyof typeof readBacks]: z.infer<(typeof readBacks)[Kind]> };

const fields = z.strictObject({
  name: shortName,
  description: z.optional(sentence),
  params: list(parameter),
  deadline: z.optional(z.number().check(z.minimum(0), z.maximum(MAX_DEADLINE_SECONDS))),
  server: z.optional(z.boolean()),
  triggers: z.optional(z.strictObject(patterns)),
  ...z.partial(z.strictObject(readBacks)).shape,
});

export type Contract = z.infer<typeof fields>;

/** An outcome, its parameters, and the one way to read it back. */
export const contract = fields.check(({ value, issues }) => {
  const kinds = Object.keys(readBacks);
  const given = kinds.filter((kind) => kind in value);
  const faults =
    given.length === 1
      ? faultsOf(value)
      : [{ path: [], message: `a contract needs exactly one of ${kinds.join(', ')}` }];
  for (const fault of faults) issues.push({ code: 'custom', input: value, ...fault });
});
