import { execFileSync, spawnSync } from 'node:child_process';
import { unavailable } from './needs.ts';

/** Root ignores permissions, so it takes a mount. */
const isRoot = (): boolean => process.getuid?.() === 0;

/** Makes a folder read-only, and gives the way back. */
export function makeReadOnly(folder: string): () => void {
  if (!isRoot()) {
    // A busy folder's files come and go, which chmod reports and passes over.
    spawnSync('chmod', ['-R', 'u-w', folder]);
    return () => void spawnSync('chmod', ['-R', 'u+w', folder]);
  }
  if (spawnSync('mount', ['--bind', '-o', 'ro', folder, folder]).status !== 0) unavailable('root may not mount here');
  return () => void execFileSync('umount', ['--lazy', folder]);
}
