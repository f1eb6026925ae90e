// Two weeks of made-up sessions, so that the console's charts have something to show. Hooks cannot play the past.
import { randomUUID } from 'node:crypto';
import type { JsonObject } from '../../event/json.ts';
import type { Ledger } from '../../ledger/ledger.ts';
import { HOUR_MS } from '../../ledger/tally.ts';

const HOURS = 14 * 24;
const PROJECTS = ['shop', 'billing-api', 'shop', 'docs-site'];
const FILES = ['src/cart.ts', 'src/checkout.ts', 'src/prices.ts', 'test/cart.test.ts', 'README.md'];
const PROGRAMS = ['npm test', 'git status', 'rg', 'git diff', 'tsc', 'ls'];

const CROSSINGS = [
  { decision: 'flag', rule: 'Database migrations', program: 'npm run', command: 'npm run migrate' },
  { decision: 'hold', rule: 'Pushes to main', program: 'git push', command: 'git push origin main' },
  { decision: 'flag', rule: 'Database migrations', program: 'npm run', command: 'npm run migrate' },
  { decision: 'wall', rule: 'Payments', program: 'curl', command: 'curl https://api.stripe.com/v1/charges' },
  { decision: 'hold', rule: 'Pushes to main', program: 'git push', command: 'git push origin HEAD:main' },
  { decision: 'ask', rule: 'git.uncommitted', program: 'git checkout', command: 'git checkout -- .' },
];

/** Seals a record some seconds after the last, and gives its number. */
type Seal = (type: string, fields: JsonObject, details?: JsonObject) => number;

function callOf(step: number, cwd: string): [fields: JsonObject, details: JsonObject] {
  const crossing = step % 19 === 0 ? CROSSINGS[step % CROSSINGS.length] : undefined;
  const shell = { tool: 'Bash', class: 'shell' };
  if (crossing) {
    const { decision, rule, program, command } = crossing;
    return [
      { ...shell, decision, rules: [rule] },
      { programs: [program], command },
    ];
  }
  const files = [`${cwd}/${FILES[step % FILES.length]}`];
  if (step % 7 < 3) return [{ tool: 'Read', class: 'fs_read' }, { reads: files }];
  if (step % 7 === 3) return [{ tool: 'Edit', class: 'fs_write' }, { writes: files }];
  return [shell, { programs: PROGRAMS.slice(step % PROGRAMS.length).slice(0, 1) }];
}

function sealTurn(seal: Seal, turn: number, seed: number, cwd: string): void {
  seal('prompt.submitted', { turn });
  for (let step = seed; step < seed + 3 + (seed % 11); step++) {
    const [fields, details] = callOf(step, cwd);
    const request = seal('tool.requested', { decision: 'pass', ...fields }, details);
    const ended = { tool: fields.tool, class: fields.class, request };
    if (fields.rules && fields.decision !== 'flag') seal('tool.denied', { ...ended, outcome: 'refused' });
    else seal('tool.completed', { ...ended, outcome: 'completed', durationMs: 20 + ((step * 977) % 4000) });
  }
  const reply = seal('reply.finished', { turn });
  const verdict = seed % 9 === 0 ? 'contradicted' : seed % 7 === 0 ? 'unsupported' : 'verified';
  if (seed % 4 > 0) seal('claim.judged', { claim: 'tests_pass', verdict, basis: 'observed', reply });
}

export function sealHistory(ledger: Ledger): void {
  for (let ago = HOURS; ago > 0; ago--) {
    const seed = (ago * 7919) % 1009;
    if (ago % 24 > 8 && ago % 24 < 17 ? seed % 5 > 0 : seed % 6 === 0) continue;
    const [session, cwd] = [randomUUID(), `/home/dev/${PROJECTS[seed % PROJECTS.length]}`];
    let clock = Date.now() - ago * HOUR_MS;
    const seal: Seal = (type, fields, details) => {
      clock += 5000;
      const stamp = { host: 'claude-code', session, environment: 'demo', time: new Date(clock).toISOString() };
      return ledger.note({ type, fields, details: { cwd, ...details } }, stamp).seq;
    };
    seal('session.started', { source: 'startup', model: 'scripted' });
    for (let turn = 1; turn <= 1 + (seed % 5); turn++) sealTurn(seal, turn, seed + turn * 13, cwd);
    seal('session.ended', { reason: 'other' });
  }
}
