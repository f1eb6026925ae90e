import { existsSync } from 'node:fs';
import { messageOf } from '../../event/error.ts';
import { policiesHere } from '../../session/here.ts';
import { ifPossible } from '../../system/attempt.ts';
import { startDetached } from '../../system/detached.ts';
import type { Home } from '../../system/home.ts';
import { noteSending } from './anchor.ts';
import { configuredIn } from './destination.ts';

/** If the policy names a destination, runs `gatelog anchor` in a process that nobody waits for. */
export async function anchorInBackground(home: Home, cwd: string): Promise<void> {
  const folder = existsSync(cwd) ? cwd : home.folder;
  const destinations = configuredIn((await policiesHere(home, folder)).policy, folder);
  if (destinations.length === 0) return;
  await startDetached(home, ['anchor'], folder, (error) => {
    for (const to of destinations) ifPossible(() => noteSending(home, { to, problem: messageOf(error) }));
  });
}
