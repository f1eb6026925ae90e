import { PRESENCE_HEADER } from '../../../src/api/schemas/headers.ts';
import { codeOf, GatelogError } from '../../../src/event/error.ts';
import { askPerson, presence } from './presence.ts';

export type Params = Record<string, string | number | undefined>;

export const API = '/api/v1';

export function queryOf(params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== '');
  return given.length ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : '';
}

/** An address whose values are escaped: ids come from agents. */
export const path = (parts: TemplateStringsArray, ...values: (string | number)[]): string =>
  String.raw({ raw: parts }, ...values.map((value) => encodeURIComponent(String(value).toWellFormed())));

async function attempt(method: string, address: string, body?: unknown): Promise<Response> {
  const headers = { 'content-type': 'application/json', ...(presence.value && { [PRESENCE_HEADER]: presence.value }) };
  const response = await fetch(API + address, { method, headers, body: JSON.stringify(body) }).catch((cause) => {
    const hint = 'If it has stopped, `gatelog console` starts it again.';
    throw new GatelogError('unavailable', 'The server cannot be reached.', hint, { cause });
  });
  if (response.ok) return response;
  const { code = 'unavailable', message = response.statusText, hint = '' } = await response.json().catch(() => ({}));
  throw new GatelogError(code, message, hint);
}

/** Where the server wants a person, asks for one and tries again. */
export async function request(method: string, address: string, body?: unknown): Promise<Response> {
  try {
    return await attempt(method, address, body);
  } catch (error) {
    if (codeOf(error) !== 'person-needed' || !(await askPerson())) throw error;
    return attempt(method, address, body);
  }
}

export const send = async <Answer>(method: string, address: string, body?: unknown): Promise<Answer> =>
  (await request(method, address, body)).json();

export const get = <Answer>(address: string, params: Params = {}): Promise<Answer> =>
  send('GET', address + queryOf(params));
