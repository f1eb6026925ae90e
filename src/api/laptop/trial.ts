import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { dryRun } from '../../guard/dry-run.ts';
import { effectTarget } from '../../guard/effect-target.ts';
import { hookSettings } from '../../hosts/registry.ts';
import type { PolicyFile } from '../../policy/schema.ts';
import { combine } from '../../policy/tighten.ts';
import { policiesHere } from '../../session/here.ts';
import { locate } from '../../session/locate.ts';
import type { Home } from '../../system/home.ts';
import type { Trial } from '../schemas/policy.ts';

/** The draft stands in for the person's own policy. Any other that applies in the folder still counts. */
export async function tryCommand(home: Home, draft: PolicyFile, command: string, folder = ''): Promise<Trial> {
  const cwd = resolve(homedir(), folder);
  const { sources } = await policiesHere(home, cwd);
  const policy = combine(sources.map((each) => (each.source === home.policy ? { ...each, file: draft } : each)));
  const { analysis, ...answer } = await dryRun(command, cwd, locate(home, { start: cwd, cwd }, hookSettings), policy);
  return {
    ...answer,
    effects: analysis.effects.map((effect) => ({ kind: effect.kind, target: effectTarget(effect) })),
  };
}
