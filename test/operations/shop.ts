import type { Operation } from '../../src/outcomes/operations/find.ts';
import type { Machine } from '../support/machine.ts';
import { service } from '../support/read-back.ts';

export interface Shop {
  /** What the service answers now. */
  status: number;
  version: string;
  /** The Authorization header of each request. */
  requests: (string | undefined)[];
  /** A policy with the contract `deployed`, and more lines for it. */
  policy(deadline?: number, more?: string): string;
}

/** A loopback service that says which version is live. */
export async function openShop(): Promise<Shop> {
  const url = await service(({ headers }, _, response) => {
    shop.requests.push(headers.authorization);
    response.writeHead(shop.status).end(JSON.stringify({ version: shop.version }));
  });
  const shop: Shop = {
    status: 200,
    version: 'old-build',
    requests: [],
    policy: (deadline = 0, more = '') => `
[[contract]]
name = "deployed"
params = ["version"]
deadline = ${deadline}
triggers.commands = ["ship {version}", "ship-latest"]
http.url = "${url}/status"
http.json.version = "{version}"
${more}
`,
  };
  return shop;
}

export async function begin(machine: Machine, ...args: string[]): Promise<string> {
  return (await machine.json<Operation>('outcome', 'begin', ...args))[0]?.id ?? '';
}

export async function verify(
  machine: Machine,
  ...args: string[]
): Promise<Operation & { exit: number | null; seen?: string }> {
  const { status, stdout, stderr } = await machine.gatelog(['outcome', 'verify', ...args, '--json']);
  return { exit: status, ...JSON.parse(stdout || JSON.stringify({ finding: stderr })) };
}

export const idIn = (text = ''): string => /(op|plan)_[\da-f]{12}/.exec(text)?.[0] ?? '';
