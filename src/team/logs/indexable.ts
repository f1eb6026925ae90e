import { asList, asText, type Json } from '../../event/json.ts';
import type { Body } from '../../event/record.ts';
import { clip } from '../../event/words.ts';

/** Above any real id or name. Two of these, at three bytes a character, fit in an entry of a PostgreSQL index. */
const MAX_INDEXED = 300;
const MAX_WORDS = 100;

/** Text that either database stores as it is. PostgreSQL has no NUL. */
export const storable = (text: string, limit: number = MAX_INDEXED): string =>
  clip(text, limit).toWellFormed().replaceAll('\0', '\uFFFD');

const indexed = (value: Json | undefined): string | undefined =>
  typeof value === 'string' ? storable(value) : undefined;

const words = (value: Json | undefined): string[] | undefined =>
  value
    ? asList(value)
        .slice(0, MAX_WORDS)
        .flatMap((word) => indexed(word) ?? [])
    : undefined;

/**
 * A device's record, with every field that columns and projections read in the shape that they expect. Only this copy
 * is mended, so an odd record neither changes nor holds up those behind it.
 */
export function indexable(body: Body): Body {
  const time = asText(body.time) ?? '';
  return {
    v: body.v,
    seq: body.seq,
    time: /^\d{4}-.{0,30}$/.test(time) && Date.parse(time) >= 0 ? storable(time) : new Date(0).toISOString(),
    type: indexed(body.type) ?? '',
    host: indexed(body.host) ?? '',
    actor: indexed(body.actor) ?? '',
    session: indexed(body.session),
    agent: indexed(body.agent),
    model: indexed(body.model),
    tool: indexed(body.tool),
    decision: indexed(body.decision),
    rules: words(body.rules),
    verdict: indexed(body.verdict),
    review: indexed(body.review),
    response: indexed(body.response),
    guard: indexed(body.guard),
    request: Number.isSafeInteger(body.request) ? body.request : undefined,
    operation: indexed(body.operation),
    contract: indexed(body.contract),
    plan: indexed(body.plan),
    due: indexed(body.due),
    acts: words(body.acts),
    pushed: words(body.pushed),
    outcome: indexed(body.outcome),
    commit: indexed(body.commit),
  };
}
