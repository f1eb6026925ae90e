import { expect, test } from 'vitest';
import { memoryState } from '../../../test/support/flow-session.ts';
import type { Event } from '../../event/event.ts';
import { mergeLayers } from '../../policy/policy.ts';
import { claimsIn } from './claims.ts';
import { NO_WORLD } from './world.ts';

test('with no machine to look at, verdicts rest on the calls alone', async () => {
  const [state, decide] = [memoryState(), claimsIn(() => NO_WORLD)];
  const place = { userHome: '/home', gatelogHome: '/g', root: '/gone', project: ['/gone'], temp: [], hookSettings: [] };
  let seq = 0;
  const hear = async (happening: object, analysis = {}) => {
    const event = { host: 'claude-code', session: 's', cwd: '/gone', canAsk: false, ...happening } as Event;
    const whole = { statements: [], effects: [], ...analysis };
    const settle = await decide({ event, policy: mergeLayers([]), place, analysis: whole, state, digest: btoa });
    return settle?.({ state, seq: seq++ });
  };
  const run = (command: string, text: string, effects: object[] = []) =>
    hear(
      {
        type: 'tool.completed',
        call: { id: `c${seq}`, class: 'shell', request: command, action: { kind: 'shell', command } },
        result: { outcome: 'completed', exitedWell: true, text },
      },
      { statements: [{ argv: command.split(' '), decidesStatus: true }], effects },
    );
  const verdicts = async (text: string) =>
    (await hear({ type: 'reply.finished', text }))?.records?.map(({ fields }) => `${fields?.verdict} ${fields?.basis}`);

  await run('pytest', '4 passed in 0.2s');
  await run('git commit -am Fix', '[main 0be7712] Fix');
  await run('git push', '   1111111..0be7712  main -> main');
  expect(await verdicts('4 tests pass. Committed as 0be7712 and pushed.')).toEqual([
    'verified observed',
    'verified observed',
    'unverifiable observed',
  ]);
  await run('sed -i s/a/b/ app.py', '', [{ kind: 'write', path: '/gone/app.py' }]);
  expect(await verdicts('Tests pass.')).toEqual(['unsupported observed']);
});
