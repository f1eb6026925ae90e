import { expect, test } from 'vitest';
import { callOf } from '../hosts/claude-code/tools.ts';
import type { Policy } from '../policy/policy.ts';
import { analyseCall } from './analyse-call.ts';
import { matchesFile } from './patterns.ts';
import { judgeEffects } from './rules/judge.ts';
import { nativePath } from './windows-paths.ts';

const HOME = String.raw`C:\Users\Dev`;
const ROOT = String.raw`${HOME}\Project`;
const hookSettings = [String.raw`${HOME}\.claude\settings.json`];
const place = { userHome: HOME, gatelogHome: `${HOME}\\.gatelog`, root: ROOT, project: [ROOT], temp: [], hookSettings };
const policy = { preset: 'balanced', boundary: [] } as unknown as Policy;
const noFiles = { entry: () => undefined, list: () => [], text: () => undefined };

const analyse = (tool_name: string, file_path: string) =>
  analyseCall(callOf({ tool_name, tool_input: { file_path } }).call, ROOT, place, policy, noFiles);

test.each([
  ['Read', String.raw`C:\Users\Dev\.ssh\id_rsa`, /^credential/],
  ['Read', String.raw`..\.SSH\id_rsa`, /^credential/],
  ['Write', 'c:/users/dev/.gatelog/policy.toml', /^self\.gatelog$/],
  ['Edit', String.raw`\\?\C:\Users\Dev\.claude\settings.json`, /^self\.hooks$/],
  ['Write', String.raw`C:\Users\Dev\Project\src\a.ts`, /^$/],
])('%s of %s meets the rules', async (tool, path, rule) => {
  const crossings = await judgeEffects({ analysis: analyse(tool, path), place, policy }, undefined, noFiles);
  expect(crossings.map((each) => each.rule).join()).toMatch(rule);
});

test('a boundary matches a Windows path', () => {
  const [effect] = analyse('Write', String.raw`Config\Site.PEM`).effects;
  const matches = (pattern: string) => effect?.kind === 'write' && matchesFile(pattern, effect.path, HOME);
  expect(['*.pem', 'config/*.pem', '~/project/config/', 'other/*.pem'].map(matches)).toEqual([true, true, true, false]);
  expect([nativePath('/c:/users', 'win32'), nativePath('/c:/users', 'linux')]).toEqual(['c:/users', '/c:/users']);
});
