import { resolve } from 'node:path';
import { dryRun } from '../guard/dry-run.ts';
import { hookSettings } from '../hosts/registry.ts';
import { policiesHere } from '../session/here.ts';
import { locate } from '../session/locate.ts';
import { homeAt } from '../system/home.ts';
import type * as Api from './api.d.ts';

export const check: typeof Api.check = async (command, options = {}) => {
  const [home, cwd] = [homeAt(options.home), resolve(options.cwd ?? '')];
  const { policy, sources } = await policiesHere(home, cwd);
  const { decision, wouldHave, rules } = await dryRun(
    command,
    cwd,
    locate(home, { start: cwd, cwd }, hookSettings),
    policy,
  );
  return { decision, wouldHave, rules, policyErrors: sources.flatMap(({ error }) => error ?? []) };
};
