import { basename, dirname, join } from 'node:path';
import type { Folders, Scope } from '../host.ts';

const MANAGED: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/GeminiCli/settings.json',
  win32: 'C:\\ProgramData\\gemini-cli\\settings.json',
};

export const configFolder = (userHome: string): string => join(process.env.GEMINI_CLI_HOME || userHome, '.gemini');

/** The weakest first: where two set the same value, the later one holds. */
export function settingsFiles({ userHome, root }: Folders, platform = process.platform): Record<Scope, string> {
  return {
    user: join(configFolder(userHome), 'settings.json'),
    project: join(root, '.gemini', 'settings.json'),
    managed: MANAGED[platform] ?? '/etc/gemini-cli/settings.json',
  };
}

/** The folder for the project's plans and scratch files. A transcript lies in `<config>/tmp/<project>/chats/`. */
export function sessionFolders(transcriptPath: string): string[] {
  const project = dirname(dirname(transcriptPath));
  return basename(dirname(project)) === 'tmp' && basename(dirname(transcriptPath)) === 'chats' ? [project] : [];
}
