import * as z from 'zod/mini';
import { asObject } from '../event/json.ts';
import { clip } from '../event/words.ts';
import { BUNDLE_FORMAT, BUNDLE_VERSION, type BundleHead, type BundleRecord } from './bundle.ts';
import { Fault } from './fault.ts';

const MAX_LISTED = 10_000;

// A lone surrogate would hash as U+FFFD does, so two texts could stand for one.
const text = z.string().check(z.refine((value) => value.isWellFormed()));
const amount = z.int().check(z.nonnegative());
const list = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniArray<Item> =>
  z.array(item).check(z.maxLength(MAX_LISTED));

const head = z.strictObject({
  format: z.literal(BUNDLE_FORMAT),
  version: z.literal(BUNDLE_VERSION),
  scope: z.union([
    z.strictObject({ kind: z.enum(['log', 'records']) }),
    z.strictObject({ kind: z.literal('session'), session: text }),
  ]),
  checkpoint: text,
  key: text,
  rotations: list(z.strictObject({ seq: amount, from: text, to: text, signature: text })),
  extends: list(z.strictObject({ size: amount, root: text, proof: list(text) })),
  exporter: text,
});

const tail = z.object({ records: z.tuple([]), signature: text });

const record = z.strictObject({
  seq: amount,
  body: z.optional(text),
  leaf: z.optional(text),
  proof: z.optional(list(text)),
  details: z.optional(text),
  salts: z.optional(z.record(text, text)),
});

/** Gives the value itself, never a cleaned copy: the signature must cover all that the file says. */
function checked<Value>(shape: z.ZodMiniType<Value>, value: unknown, whose: string): Value {
  const issue = shape.safeParse(value).error?.issues[0];
  if (!issue) return value as Value;
  const [field, wrong] =
    issue.code === 'unrecognized_keys' ? [[...issue.path, issue.keys[0]], 'unknown'] : [issue.path, 'missing or wrong'];
  throw new Fault(`${whose} has a field that is ${wrong}: ${clip(field.join('.'), 80) || 'all of it'}.`);
}

function headIn(envelope: unknown): unknown {
  const { records: _, signature: __, ...members } = asObject(envelope);
  return members;
}

/** The head, if all of it is among these members. */
export const headIfWhole = (members: unknown): BundleHead | undefined =>
  head.safeParse(headIn(members)).success ? (headIn(members) as BundleHead) : undefined;

export function checkEnvelope(envelope: unknown): { head: BundleHead; signature: string } {
  const { format, version } = asObject(envelope);
  if (format !== BUNDLE_FORMAT) throw new Fault('It is not a Gatelog bundle or receipt.');
  if (typeof version === 'number' && version > BUNDLE_VERSION) {
    throw new Fault(`It says that it has version ${version}, which only a newer Gatelog can check.`);
  }
  return { head: checked(head, headIn(envelope), 'It'), signature: checked(tail, envelope, 'It').signature };
}

export const checkRecordShape = (value: unknown): BundleRecord => checked(record, value, 'One of its records');
