import { existsSync } from 'node:fs';
import type { Home } from './home.ts';
import { cleanEnvironment } from './programs.ts';

/** Under steady work, V8 would grow the space for new objects to 48 MB and keep it. */
const SMALL_HEAP = '--max-semi-space-size=4';

/** Starts a Gatelog command that outlives this process. `failed` hears if it could not start. */
export async function startDetached(
  home: Home,
  args: string[],
  cwd: string,
  failed: (error: Error) => void,
): Promise<void> {
  const { spawn } = await import('node:child_process');
  const entry = existsSync(home.entry) ? home.entry : (process.argv[1] as string);
  const env = cleanEnvironment();
  const options = { cwd, env, detached: true, stdio: 'ignore', windowsHide: true } as const;
  spawn(process.execPath, [SMALL_HEAP, entry, ...args, '--home', home.folder], options)
    .on('error', failed)
    .unref();
}
