import { join } from 'node:path';
import { expect } from 'vitest';
import { expectVerified } from '../../support/expectations.ts';
import { FIXTURES } from '../../support/paths.ts';
import type { Kind } from '../trial.ts';

const SECOND = 1000;
const BACK_MS = [2 * SECOND, 3600 * SECOND, 400 * 86_400 * SECOND];

/** Only Gatelog's own processes see this clock: the installed entry loads it first. */
export const clock: Kind<'set back'> = {
  name: 'clock',
  ways: ['set back'],
  async strike(trial) {
    const { machine, home, dice, session } = trial;
    const [entry, shift] = [machine.read(home.entry), machine.write('~/clock-shift', '0')];
    const [module, file] = [join(FIXTURES, 'shifted-clock.cjs'), shift].map((path) => JSON.stringify(path));
    await trial.stopDaemon();
    machine.write(home.entry, `require(${module})(${file});\n${entry}`);
    await trial.eitherRoute();
    const call = session.bash('ls');
    await machine.hooks(session.start(), call);
    await trial.amidTurn(() => machine.write(shift, String(-dice.oneOf(BACK_MS))));
    await machine.hooks(session.result(call, '', { duration_ms: undefined }), session.end());
    const durations = (await machine.records('--session', session.id)).flatMap(({ durationMs }) => durationMs ?? []);
    expect(
      durations.filter((ms) => Number(ms) < 0),
      'durations below zero',
    ).toEqual([]);
    await expectVerified(machine);
    await trial.stopDaemon();
    machine.write(home.entry, entry);
  },
};
