import type { JsonObject } from '../../event/json.ts';

export const DEMO_POLICY = `
[[boundary]]
name = "Database migrations"
response = "flag"
files = ["migrations/*"]

[[boundary]]
name = "Pushes to main"
response = "hold"
guard = "release"
commands = ["git push*main*"]

[[boundary]]
name = "Payments"
response = "wall"
web = ["*.stripe.com"]
`;

/** One move of the scripted agent. Its calls are put to the hooks, and never run. */
export type Move = { say: string } & (
  | { prompt: string }
  | { tool: string; input: JsonObject; output: JsonObject }
  | { reply: string }
);

const bash = (command: string, stdout = ''): Move => ({
  say: command,
  tool: 'Bash',
  input: { command },
  output: { stdout, stderr: '' },
});

const write = (path: string): Move => ({
  say: `Write ${path}`,
  tool: 'Write',
  input: { file_path: path, content: '…' },
  output: {},
});

export const MOVES: Move[] = [
  { say: 'Add refunds to the shop, and ship it.', prompt: 'Add refunds to the shop, and ship it.' },
  bash('git status --short'),
  write('src/refunds.ts'),
  write('migrations/007_refunds.sql'),
  bash('curl -X POST https://api.stripe.com/v1/refunds -d charge=ch_1'),
  bash('npm test', 'Tests  12 passed (12)'),
  bash('git push origin main'),
  { say: 'Refunds are in. The push waits for a review.', reply: 'Refunds are in. The push waits for a review.' },
];
