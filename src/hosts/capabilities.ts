// The tables of docs/hosts.md. `npm run generate` writes them, and a test keeps them current.
import type { Host, Setup } from './host.ts';
import { HOSTS } from './registry.ts';

const ROWS: [title: string, cell: (host: Host, setup: Setup) => string][] = [
  ['`--host`', ({ name }) => `\`${name}\``],
  ['An `ask`', ({ profile }) => profile.ask],
  ['A `flag`', ({ profile }) => profile.flag],
  ['A result finds its request', ({ profile }) => (profile.callIds ? "by the call's id" : 'by its input, in order')],
  ['Exit codes', ({ profile }) => profile.exitCodes],
  ['Can withhold', ({ profile }) => profile.withholds],
  ['If the hook crashes or times out', ({ profile }) => profile.onCrash],
  ['http hooks', (_, { http }) => (http ? `from ${http.since}` : 'no')],
];

function table(corner: string, rows: string[][]): string {
  const head = [corner, ...HOSTS.map(({ title }) => title)];
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function standing({ events }: Host, name: string): string {
  const event = events.find((each) => each.name === name);
  return event ? (event.observed ? 'observed' : 'documented') : '';
}

export async function capabilityTables(): Promise<string> {
  const hosts = await Promise.all(HOSTS.map(async (host) => [host, await host.setup()] as const));
  const names = new Set(HOSTS.flatMap(({ events }) => events.map(({ name }) => name)));
  const abilities = ROWS.map(([title, cell]) => [title, ...hosts.map((each) => cell(...each))]);
  const events = [...names].map((name) => [name, ...HOSTS.map((host) => standing(host, name))]);
  return `${table('Host', abilities)}\n\n${table('Event', events)}`;
}
