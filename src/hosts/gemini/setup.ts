import { dirname, join } from 'node:path';
import type { JsonObject } from '../../event/json.ts';
import { SERVER_NAME } from '../../guard/own-tools.ts';
import { instructionsIn, type Piece, type Server, skillIn } from '../guidance.ts';
import type { Folders, HookedEvent, Scope, Setup } from '../host.ts';
import { diagnose } from './diagnose.ts';
import { settingsFiles } from './folders.ts';

/** Long enough for a hold that waits. The default is a minute, after which the call would run. */
const CALL_TIMEOUT_MS = 600_000;

/**
 * Any status above 1 is a denial here, such as the shell's 127 for a relay that was deleted. That is right for a call,
 * but would lock the person out at a prompt, and turn a reply back for ever.
 */
function commandFor({ guarded }: HookedEvent, command: string, platform: NodeJS.Platform): string {
  // PowerShell runs a quoted path only after `&`, and reports any failure as 1.
  if (platform === 'win32') return `& ${command}${guarded ? '; exit $LASTEXITCODE' : ''}`;
  return guarded ? command : `${command.replace(/(^|; )exec /, '$1')} || exit 1`;
}

const hookEntry = (event: HookedEvent, command: string, platform: NodeJS.Platform): JsonObject => ({
  type: 'command',
  name: `gatelog-${event.name}`,
  command: commandFor(event, command, platform),
  ...(event.guarded && { timeout: CALL_TIMEOUT_MS }),
});

function guidance(scope: Scope, folders: Folders, server: Server): Piece[] {
  if (scope === 'managed') return [];
  const path = settingsFiles(folders)[scope];
  return [
    { what: 'the MCP server', path, kind: 'member', at: ['mcpServers', SERVER_NAME], value: server, lenientJson: true },
    skillIn(join(dirname(path), 'skills')),
    instructionsIn(join(scope === 'project' ? folders.root : dirname(path), 'GEMINI.md')),
  ];
}

export const setup: Setup = {
  settingsFile: (scope, folders) => settingsFiles(folders)[scope],
  lenientJson: true,
  hookEntry,
  listItems: {},
  diagnose,
  guidance,
};
