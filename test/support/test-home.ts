import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type Home, homeAt } from '../../src/system/home.ts';

/** An empty home that lasts for the running test. */
export function newHome(): Home {
  const home = homeAt(realpathSync(mkdtempSync(join(tmpdir(), 'gl-'))));
  onTestFinished(() => rmSync(home.folder, { recursive: true, force: true }));
  return home;
}
