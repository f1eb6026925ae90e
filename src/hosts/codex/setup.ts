import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { SERVER_NAME } from '../../guard/own-tools.ts';
import { instructionsIn, type Piece, type Server, skillIn } from '../guidance.ts';
import type { Folders, Scope, Setup } from '../host.ts';
import { diagnose } from './diagnose.ts';
import { configFile, configFolders, hooksFile } from './folders.ts';

/** The most that Codex allows. */
const SESSION_END_SECONDS = 3;

function guidance(scope: Scope, folders: Folders, server: Server): Piece[] {
  if (scope === 'managed') return [];
  const config = configFolders(folders)[scope];
  return [
    {
      what: 'the MCP server',
      path: configFile(scope, folders),
      kind: 'table',
      at: ['mcp_servers', SERVER_NAME],
      text: stringify({ mcp_servers: { [SERVER_NAME]: server } }).trim(),
    },
    skillIn(join(config, 'skills')),
    instructionsIn(join(scope === 'project' ? folders.root : config, 'AGENTS.md')),
  ];
}

export const setup: Setup = {
  settingsFile: hooksFile,
  lenientJson: false,
  hookEntry: ({ name, guarded }, command) => ({
    type: 'command',
    command,
    ...(name === 'SessionEnd' && { timeout: SESSION_END_SECONDS }),
    ...(guarded && { onFailure: 'block' }),
  }),
  listItems: {},
  diagnose,
  guidance,
};
