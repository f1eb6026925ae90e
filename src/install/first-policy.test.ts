import { expect, test } from 'vitest';
import { parsePolicy } from '../policy/parse.ts';
import { homeAt } from '../system/home.ts';
import { planPolicy, withPreset } from './first-policy.ts';

const first = planPolicy(homeAt('/nowhere/.gatelog')).after;

test("the first policy chooses no preset, so a team's `observe` applies", () => {
  expect(parsePolicy(first, 'p')).toEqual({ version: 1 });
});

test.each([first, 'preset = "airgap" # mine\r\n', '[tool.A]\n# preset = "balanced"\n', ''])(
  'a preset is set in %j',
  (text) => {
    expect(parsePolicy(withPreset(text, 'strict'), 'p').preset).toBe('strict');
  },
);
