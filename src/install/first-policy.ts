import { POLICY_VERSION, type Preset } from '../policy/policy.ts';
import { outline } from '../policy/toml-line.ts';
import { readText } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import type { FileChange } from './file-change.ts';

/** Left unset, so that it is no choice of the person's that would tighten a team's `observe`. */
const UNSET_PRESET = '# preset = "balanced"';

const FIRST_POLICY = `# Gatelog's policy. An edit applies to the agent's next call.
version = ${POLICY_VERSION}
${UNSET_PRESET}    # observe | balanced | strict | airgap

# A boundary of your own looks like this. Responses: watch, flag, ask, hold, wall.
#
# [[boundary]]
# name = "Pushes to main"
# response = "hold"
# commands = ["git push*main*"]
`;

export function withPreset(text: string, preset: Preset): string {
  const lines = text.split('\n');
  const at = [...outline(text)].find(({ path }) => path.join('.') === 'preset')?.line;
  // Only above the first table is that line's place the top level.
  const isOffered = text.split(/^\s*\[/m)[0]?.includes(`\n${UNSET_PRESET}`);
  if (at === undefined && isOffered) return text.replace(`\n${UNSET_PRESET}`, `\npreset = "${preset}"`);
  if (at === undefined) return `preset = "${preset}"${text.includes('\r\n') ? '\r\n' : '\n'}${text}`;
  return lines.with(at - 1, (lines[at - 1] as string).replace(/(=\s*)(["']).*?\2/, `$1"${preset}"`)).join('\n');
}

/** A policy to start from if there is none. One that is there changes only in its preset, and only if one is given. */
export function planPolicy(home: Home, preset?: Preset): FileChange {
  const before = readText(home.policy);
  const text = before ?? FIRST_POLICY;
  return { path: home.policy, before, after: preset ? withPreset(text, preset) : text };
}
