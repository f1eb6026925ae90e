import { join } from 'node:path';
import type { Folders, Scope } from '../host.ts';

/** The folders of Codex's layers of configuration. Each may hold a hooks.json and a config.toml. */
export function configFolders({ userHome, root }: Folders, platform = process.platform): Record<Scope, string> {
  return {
    user: process.env.CODEX_HOME || join(userHome, '.codex'),
    project: join(root, '.codex'),
    managed: platform === 'win32' ? 'C:\\ProgramData\\OpenAI\\Codex' : '/etc/codex',
  };
}

export const hooksFile = (scope: Scope, folders: Folders): string => join(configFolders(folders)[scope], 'hooks.json');

export const configFile = (scope: Scope, folders: Folders): string =>
  join(configFolders(folders)[scope], 'config.toml');
