import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Machine } from '../test/support/machine.ts';

const FOLDERS = 500;
const FILES_A_FOLDER = 100;

/** Commits 50,000 files to a machine's project. */
export async function fillRepository(machine: Machine): Promise<void> {
  for (let folder = 0; folder < FOLDERS; folder++) {
    const path = machine.path(`src/part-${folder}`);
    mkdirSync(path, { recursive: true });
    for (let file = 0; file < FILES_A_FOLDER; file++)
      writeFileSync(join(path, `${file}.ts`), `export default ${file};\n`);
  }
  // Git reads again every file that is as new as its index, which no repository in use makes it do.
  await sleep(1100);
  machine.git('add', '--all');
  machine.git('commit', '--quiet', '--message=Fill');
}
