import { execFileSync, spawnSync } from 'node:child_process';

/** Makes a folder read-only, and gives the way back. Root ignores permissions, so it needs a mount. */
export function makeReadOnly(folder: string): () => void {
  if (process.getuid?.() === 0) {
    execFileSync('mount', ['--bind', '-o', 'ro', folder, folder]);
    return () => void execFileSync('umount', ['--lazy', folder]);
  }
  // A busy folder's files come and go, which chmod reports and passes over.
  spawnSync('chmod', ['-R', 'u-w', folder]);
  return () => void spawnSync('chmod', ['-R', 'u+w', folder]);
}
