import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import type { Folders } from '../host.ts';
import { foldersAddedAtStart } from './added-folders.ts';

const MANAGED: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode/managed-settings.json',
  win32: 'C:\\Program Files\\ClaudeCode\\managed-settings.json',
};

const configFolder = (userHome: string): string => process.env.CLAUDE_CONFIG_DIR || join(userHome, '.claude');

export const transcriptsFolder = (userHome: string): string => join(configFolder(userHome), 'projects');

/** The weakest first: where two set the same value, the later one holds. */
export function settingsFiles(
  { userHome, root }: Folders,
  platform = process.platform,
): Record<'user' | 'shared' | 'project' | 'managed', string> {
  return {
    user: join(configFolder(userHome), 'settings.json'),
    shared: join(root, '.claude', 'settings.json'),
    project: join(root, '.claude', 'settings.local.json'),
    managed: MANAGED[platform] ?? '/etc/claude-code/managed-settings.json',
  };
}

/** The session's plan, memory, scratch and added folders. A transcript lies in `<config>/projects/<project>/`. */
export function sessionFolders(transcriptPath: string): string[] {
  const project = dirname(transcriptPath);
  if (basename(dirname(project)) !== 'projects') return [];
  const scratch = join(tmpdir(), `claude-${process.getuid?.() ?? 0}`);
  return [
    join(dirname(dirname(project)), 'plans'),
    join(project, 'memory'),
    scratch,
    ...foldersAddedAtStart(transcriptPath),
  ];
}
