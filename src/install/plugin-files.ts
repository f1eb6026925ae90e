// The files that make the package a Claude Code plugin. `npm run generate` writes them, and a test keeps them current.
import { SERVER_NAME } from '../guard/own-tools.ts';
import { claudeCode } from '../hosts/claude-code/host.ts';
import { SKILL } from '../outcomes/guidance.ts';
import { sharedHooks } from './shared-hooks.ts';

const ENTRY = '${CLAUDE_PLUGIN_ROOT}/dist/gatelog.cjs';

export type Manifest = Record<'name' | 'version' | 'description' | 'license', string>;

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** Their text, by their paths in the package. */
export async function pluginFiles({ name, version, description, license }: Manifest): Promise<Record<string, string>> {
  const author = { name: 'Gatelog' };
  const mcpServers = { [SERVER_NAME]: { command: 'node', args: [ENTRY, 'mcp'] } };
  const plugins = [{ name, source: './', description }];
  return {
    '.claude-plugin/plugin.json': json({ name, version, description, author, license, mcpServers }),
    '.claude-plugin/marketplace.json': json({ name, owner: author, metadata: { description }, plugins }),
    'hooks/hooks.json': json(await sharedHooks(claudeCode, { channel: 'plugin', starts: [`node "${ENTRY}"`] })),
    'skills/gatelog/SKILL.md': SKILL,
  };
}
