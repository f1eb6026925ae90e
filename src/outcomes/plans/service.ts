// Proposes, confirms and ends plans, for every way in. `via` names that way in the record, such as `cli`.
import * as z from 'zod/mini';
import { GatelogError } from '../../event/error.ts';
import type { Draft } from '../../event/record.ts';
import { clip } from '../../event/words.ts';
import type { PlanRow } from '../../ledger/outcome-rows.ts';
import { hasPattern, name, patterns } from '../../policy/parts.ts';
import type { InForce } from '../../policy/policies.ts';
import type { Patterns } from '../../policy/schema.ts';
import { redact } from '../../scan/secrets/redact.ts';
import { newId } from '../ids.ts';
import { whyMissing } from '../operations/contracts.ts';
import { isoTime, type OutcomeReading, type OutcomeStore, type Site } from '../store.ts';
import type { Terms } from './terms.ts';

/** More than this, a person would not read before confirming. */
const MAX_PATTERNS = 100;
const KINDS = ['commands', 'files', 'web', 'tools'] as const;

/** A plan as every surface shows it. Without a session, it holds every session of its project. */
export type Plan = Partial<Terms> &
  Pick<PlanRow, 'id' | 'log' | 'status'> & {
    session?: string;
    project?: string;
    decider?: string;
    opened: string;
    updated: string;
  };

export interface PlanFilter {
  id?: string;
  project?: string;
  statuses?: readonly PlanRow['status'][];
}

/** Oldest first. */
export async function listPlans({ queries, logs }: OutcomeReading, filter: PlanFilter = {}): Promise<Plan[]> {
  let query = queries
    .selectFrom('plans as p')
    .leftJoin('terms as t', 't.id', 'p.id')
    .selectAll('p')
    .select(['t.project', 't.terms'])
    .where('p.log', 'in', logs);
  if (filter.id !== undefined) query = query.where('p.id', '=', filter.id);
  if (filter.project !== undefined) query = query.where('t.project', '=', filter.project);
  if (filter.statuses) query = query.where('p.status', 'in', filter.statuses);
  return (await query.orderBy('p.opened').orderBy('p.seq').execute()).map((row) => ({
    id: row.id,
    status: row.status,
    ...JSON.parse(row.terms ?? '{}'),
    log: row.log,
    session: row.session ?? undefined,
    project: row.project ?? undefined,
    decider: row.decider ?? undefined,
    opened: isoTime(row.opened),
    updated: isoTime(row.updated),
  }));
}

export async function findPlan(store: OutcomeReading, id: string): Promise<Plan> {
  const [plan] = await listPlans(store, { id });
  if (plan) return plan;
  throw new GatelogError('not-found', `There is no plan "${clip(id, 40)}".`, 'See them with `gatelog plan show`.');
}

/** Adds the patterns of the policy's `[[plan]]` of that name. */
export function withTemplate(terms: Terms, template: string | undefined, inForce: InForce): Terms {
  if (template === undefined) return terms;
  const base: Patterns | undefined = inForce.policy.plan?.find((each) => each.name === template);
  if (base)
    return {
      ...terms,
      ...Object.fromEntries(KINDS.map((kind) => [kind, [...(base[kind] ?? []), ...(terms[kind] ?? [])]])),
    };
  const hint = whyMissing('plan', inForce) ?? 'Give the patterns themselves.';
  throw new GatelogError('not-found', `The policy has no plan "${clip(template, 64)}".`, hint);
}

function checked(given: Terms): Terms {
  const { data } = z.object({ title: name, ...patterns }).safeParse(given);
  if (!data || !hasPattern(data) || KINDS.flatMap((kind) => data[kind] ?? []).length > MAX_PATTERNS) {
    const message = `A plan needs a title of up to 200 characters, and 1 to ${MAX_PATTERNS} patterns.`;
    throw new GatelogError('bad-input', message, 'Name the commands, files, hosts or tools that the task needs.');
  }
  const lists = KINDS.flatMap((kind) => (data[kind]?.length ? [[kind, data[kind].map(redact)]] : []));
  return { title: redact(data.title), ...Object.fromEntries(lists) };
}

export async function proposePlan(
  store: OutcomeStore,
  given: Terms,
  { site, via, session }: { site: Site; via: string; session?: string },
): Promise<Plan> {
  const [id, terms] = [newId('plan'), checked(given)];
  const record = { type: 'plan.proposed', fields: { plan: id, via }, content: { terms } };
  await store.seal(
    { records: [record], terms: { id, project: site.project, terms: JSON.stringify(terms) } },
    { session },
  );
  return findPlan(store, id);
}

/** Who decided, and how they proved it. The caller has made sure that it is a person. */
export interface Person {
  via: string;
  actor?: string;
}

const ending = ({ id }: Plan, via: string): Draft => ({ type: 'plan.ended', fields: { plan: id, via } });

const conflict = ({ id, status }: Plan): GatelogError =>
  new GatelogError('conflict', `${id} is already ${status}.`, 'Nothing was changed.');

/** It takes the place of the plan that held the same session or project. */
export async function confirmPlan(store: OutcomeStore, id: string, { via, actor }: Person): Promise<Plan> {
  const plan = await findPlan(store, id);
  if (plan.status !== 'proposed') throw conflict(plan);
  const { session, project, title, commands, files, web, tools } = plan;
  const active = await listPlans(store, { statuses: ['active'] });
  const replaced = active.filter(
    (each) => each.session === session && (session !== undefined || each.project === project),
  );
  const confirmed = {
    type: 'plan.confirmed',
    fields: { plan: id, via },
    content: { terms: { title, commands, files, web, tools } },
  };
  await store.seal({ records: [...replaced.map((each) => ending(each, via)), confirmed] }, { session, actor });
  return findPlan(store, id);
}

/** Ends an active plan, or turns a proposed one down. */
export async function endPlan(store: OutcomeStore, id: string, { via, actor }: Person): Promise<Plan> {
  const plan = await findPlan(store, id);
  if (plan.status === 'ended') throw conflict(plan);
  await store.seal({ records: [ending(plan, via)] }, { session: plan.session, actor });
  return findPlan(store, id);
}
