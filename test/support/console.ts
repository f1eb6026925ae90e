import { homeAt } from '../../src/system/home.ts';
import { storePassphrase } from '../../src/system/passphrase.ts';
import type { Machine } from './machine.ts';
import { outputOf } from './process.ts';

export const PASSPHRASE = 'a test passphrase';

export const setPassphrase = (machine: Machine): Promise<void> =>
  storePassphrase(homeAt(machine.gatelogHome), PASSPHRASE);

export const consoleLink = async (machine: Machine): Promise<string> =>
  outputOf(await machine.gatelog(['console', '--print-url']), 'gatelog console').trim();

/** A program that has come in by a link. */
export class Visitor {
  readonly headers: Record<string, string>;

  constructor(
    readonly origin: string,
    cookie: string,
  ) {
    this.headers = { cookie, 'content-type': 'application/json' };
  }

  static async enter(machine: Machine): Promise<Visitor> {
    const link = await consoleLink(machine);
    const { headers } = await fetch(link, { redirect: 'manual' });
    return new Visitor(new URL(link).origin, headers.get('set-cookie')?.split(';')[0] ?? '');
  }

  ask(path: string, body?: object, method: string = body ? 'POST' : 'GET'): Promise<Response> {
    return fetch(`${this.origin}/api/v1${path}`, { method, headers: this.headers, body: JSON.stringify(body) });
  }

  /** The answer to a request that must succeed. */
  async json<Answer>(path: string, body?: object, method?: string): Promise<Answer> {
    const response = await this.ask(path, body, method);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return (await response.json()) as Answer;
  }

  async unlock(): Promise<void> {
    const { token } = await this.json<{ token: string }>('/presence', { passphrase: PASSPHRASE });
    this.headers['gatelog-presence'] = token;
  }
}
