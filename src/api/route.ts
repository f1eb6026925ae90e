import type { Context } from 'hono';
import type { z } from 'zod';
import { GatelogError } from '../event/error.ts';
import type { Abilities, Access, Person } from './access.ts';
import type { PERSONAL, Permission } from './schemas/caller.ts';

export const API_ROOT = '/api/v1';

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

/** One route, from which both its checks and its OpenAPI entry are made. */
export interface Declaration {
  method: 'get' | 'post' | 'put' | 'delete';
  /** Below `/api/v1`, with parameters in braces. */
  path: string;
  summary: string;
  /** `nothing` is for signing in: the route is open to all, and gets no `access`. */
  needs: Permission | 'nothing';
  ability?: keyof Abilities;
  params?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** The schema of a JSON answer, or the media type of one that the handler makes itself. */
  answer: z.ZodType | string;
}

export interface Asked<Declared extends Declaration, Given extends Access> {
  context: Context;
  access: Declared['needs'] extends 'nothing' ? undefined : Given;
  person: Declared['needs'] extends (typeof PERSONAL)[number] ? Person : undefined;
  ability: Declared['ability'] extends keyof Abilities ? NonNullable<Abilities[Declared['ability']]> : undefined;
  params: Parsed<Declared['params']>;
  query: Parsed<Declared['query']>;
  body: Parsed<Declared['body']>;
}

type Handler<Declared extends Declaration, Given extends Access> = (
  asked: Asked<Declared, Given>,
) => Promise<Declared['answer'] extends z.ZodType ? z.input<Declared['answer']> : Response>;

export interface Route<Given extends Access = Access> extends Declaration {
  handle: (asked: { access: Given | undefined } & Record<string, unknown>) => Promise<unknown>;
}

/** Gives `route` for a server whose `Access` holds more than the common one. */
export const routeFor =
  <Given extends Access>() =>
  <const Declared extends Declaration>(declared: Declared, handle: Handler<Declared, Given>): Route<Given> => ({
    ...declared,
    handle: handle as unknown as Route<Given>['handle'],
  });

export const route = routeFor<Access>();

/** What lies in another's log is not found either, so that its existence stays unknown. */
export function found<Value>(value: Value | undefined, what: string): Value {
  if (value !== undefined) return value;
  throw new GatelogError('not-found', `There is no such ${what}.`, 'Check the address.');
}

/** The caller's logs, or the one of them that was asked for. */
export const logsOf = ({ logs }: Access, log?: number): readonly number[] =>
  log === undefined ? logs : [found(logs.includes(log) ? log : undefined, 'log')];
