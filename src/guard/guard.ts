import type { Decider } from '../session/decider.ts';
import { gitFor } from '../session/past.ts';
import { crossedBoundaries } from './boundaries.ts';
import { machineFor } from './machine.ts';
import { judgeEffects } from './rules/judge.ts';

const DISCONNECT = {
  rule: 'self.disconnect',
  reason:
    'Gatelog kept this settings change out of the running session, because it would switch the hooks off. ' +
    'The file is still changed: run `gatelog doctor` to mend it, or `gatelog uninstall` to disconnect on purpose.',
};

/** Holds each call to the boundaries and the built-in rules, and keeps the host connected. */
export const guard: Decider = async (situation) => {
  const { event } = situation;
  if (event.type === 'settings.changed' && event.disconnects) {
    return () => ({ block: DISCONNECT, toPerson: DISCONNECT.reason });
  }
  if (event.type !== 'tool.requested') return undefined;
  const crossings = [
    ...crossedBoundaries(event.call.tool, situation),
    ...(await judgeEffects(situation, gitFor(situation), machineFor(situation))),
  ];
  return () => ({ crossings });
};
