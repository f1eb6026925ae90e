import { rmSync, writeFileSync } from 'node:fs';
import type { Ledger } from '../ledger/ledger.ts';
import { hashOfPolicy } from '../policy/memory.ts';
import type { InForce } from '../policy/policies.ts';
import type { Source } from '../policy/source.ts';
import { combine } from '../policy/tighten.ts';
import { PRIVATE_FILE } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { failsOpen } from './faults.ts';

const NOTHING = hashOfPolicy({});

function tellRelay(home: Home, open: boolean): void {
  if (open) writeFileSync(home.failOpen, '', { mode: PRIVATE_FILE });
  else rmSync(home.failOpen, { force: true });
}

const statusOf = ({ error, untrusted }: Source): string => (error ? 'broken' : untrusted ? 'untrusted' : 'applied');

/** Seals each policy file that differs from what the log last said of it. Runs inside a transaction. */
export function sealPolicyChanges(home: Home, ledger: Ledger, inForce: InForce): void {
  const { policy } = inForce;
  for (const source of inForce.sources) {
    const [key, status] = [`policy:${source.source}`, statusOf(source)];
    const now = `${source.hash} ${status}${source.team?.version ?? ''}`;
    if ((ledger.meta(key) ?? `${NOTHING} applied`) === now) continue;
    ledger.setMeta(key, now);
    const fields = { scope: source.scope, status, source: source.hash, policy: inForce.hash, preset: policy.preset };
    const draft = {
      type: 'policy.changed',
      fields: { ...fields, version: source.team?.version },
      details: { path: source.source },
    };
    ledger.note(draft, { actor: policy.actor }, policy.details);
    if (source.scope === 'repository') continue;
    tellRelay(home, failsOpen(combine(inForce.sources.filter(({ scope }) => scope !== 'repository'))));
  }
}
