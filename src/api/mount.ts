import { OpenAPIHono, type RouteConfig } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { z } from 'zod';
import { GatelogError } from '../event/error.ts';
import { VERSION } from '../system/build.ts';
import type { Access, Admit } from './access.ts';
import { API_ROOT, type Declaration, type Route, route } from './route.ts';
import { isPersonal } from './schemas/caller.ts';
import { failure } from './schemas/common.ts';

const json = (schema: z.ZodType): { 'application/json': { schema: z.ZodType } } => ({ 'application/json': { schema } });

function describe({ method, path, summary, needs, params, query, body, answer }: Declaration): RouteConfig {
  const content = typeof answer === 'string' ? { [answer]: { schema: z.string() } } : json(answer);
  return {
    method,
    path: API_ROOT + path,
    summary,
    tags: [path.split('/')[1] ?? ''],
    'x-permission': needs,
    request: { params, query, body: body && { required: true, content: json(body) } },
    responses: {
      200: { description: 'Done.', content },
      default: { description: 'The cause, and the next step.', content: json(failure) },
    },
  };
}

function parse(schema: z.ZodType | undefined, value: unknown): unknown {
  const result = schema?.safeParse(value);
  const issue = result?.error?.issues[0];
  if (!issue) return result?.data;
  const message = `${issue.path.join('.') || 'The body'}: ${issue.message}.`;
  throw new GatelogError('bad-input', message, `See ${API_ROOT}/openapi.json.`);
}

async function bodyOf({ req }: Context): Promise<unknown> {
  // A form on another site cannot send this type.
  const body: unknown = req.header('content-type')?.startsWith('application/json')
    ? await req.json().catch(() => undefined)
    : undefined;
  if (body !== undefined) return body;
  throw new GatelogError('bad-input', 'The body is not JSON.', 'Send JSON, as application/json.');
}

/** Who may call comes first, so that a stranger learns nothing from the checks of the input. */
async function authorise<Given extends Access>(
  { needs, ability: name }: Declaration,
  admit: () => Promise<Given>,
): Promise<{ access: Given | undefined } & Record<string, unknown>> {
  if (needs === 'nothing') return { access: undefined };
  const access = await admit();
  if (!access.caller.permissions.includes(needs)) {
    throw new GatelogError('not-permitted', `This needs the permission "${needs}".`, 'Ask an owner for it.');
  }
  const ability = name && access.abilities[name];
  if (name && !ability) throw new GatelogError('unsupported', 'This server cannot do that.', `See ${API_ROOT}/caller.`);
  return { access, ability, person: isPersonal(needs) ? await access.person() : undefined };
}

/** The routes behind their checks, with the OpenAPI document that describes them. */
export function mount<Given extends Access>(routes: readonly Route<Given>[], admit: Admit<Given>): OpenAPIHono {
  const api = new OpenAPIHono();
  const openapi = route(
    { method: 'get', path: '/openapi.json', summary: 'This document', needs: 'read', answer: z.looseObject({}) },
    async () => ({ ...api.getOpenAPI31Document({ openapi: '3.1.0', info: { title: 'Gatelog', version: VERSION } }) }),
  );
  for (const each of [...routes, openapi]) {
    api.openAPIRegistry.registerPath(describe(each));
    api.on(each.method, API_ROOT + each.path.replace(/\{(\w+)\}/g, ':$1'), async (context) => {
      const answer = await each.handle({
        ...(await authorise(each, () => admit(context.req.raw))),
        context,
        params: parse(each.params, context.req.param()),
        query: parse(each.query, context.req.query()),
        body: each.body && parse(each.body, await bodyOf(context)),
      });
      if (!(answer instanceof Response)) return context.json(answer as object);
      // Hono answers a HEAD by dropping the body of a GET, which would leave a stream's thread running for good.
      if (context.req.method === 'HEAD') await answer.body?.cancel();
      return answer;
    });
  }
  api.all('/api/*', async ({ req }) => {
    await admit(req.raw);
    throw new GatelogError('not-found', 'There is no such route.', `See ${API_ROOT}/openapi.json.`);
  });
  return api;
}
