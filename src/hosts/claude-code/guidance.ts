import { dirname, join } from 'node:path';
import { SERVER_NAME } from '../../guard/own-tools.ts';
import { findRepository, mainTreeOf } from '../../system/repository.ts';
import { instructionsIn, type Piece, type Server, skillIn } from '../guidance.ts';
import type { Folders, Scope } from '../host.ts';
import { settingsFiles } from './folders.ts';

/** A project's server is the person's own too, and not in .mcp.json: its path holds on this machine only. */
export function guidance(scope: Scope, folders: Folders, server: Server): Piece[] {
  if (scope === 'managed') return [];
  const config = dirname(settingsFiles(folders)[scope]);
  const repository = findRepository(folders.root);
  const project = (repository ? mainTreeOf(repository) : folders.root).replaceAll('\\', '/');
  return [
    {
      what: 'the MCP server',
      path: join(process.env.CLAUDE_CONFIG_DIR || folders.userHome, '.claude.json'),
      kind: 'member',
      at: [...(scope === 'project' ? ['projects', project] : []), 'mcpServers', SERVER_NAME],
      value: { type: 'stdio', ...server },
      lenientJson: false,
    },
    skillIn(join(config, 'skills')),
    instructionsIn(scope === 'project' ? join(folders.root, 'CLAUDE.local.md') : join(config, 'CLAUDE.md')),
  ];
}
