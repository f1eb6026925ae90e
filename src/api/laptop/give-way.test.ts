import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';

/** Prints the session's priority under two jobs, under one, and after both. */
const SCRIPT = `
  import { readFileSync } from 'node:fs';
  import { setTimeout as sleep } from 'node:timers/promises';
  import { lowerSession } from '${new URL('give-way.ts', import.meta.url)}';
  const now = () => sleep(400).then(() => Number(readFileSync('/proc/self/autogroup', 'utf8').split(' ').at(-1)));
  const seen = [];
  for (const end of [lowerSession(), lowerSession()]) {
    seen.push(await now());
    end();
  }
  console.log(JSON.stringify([...seen, await now()]));
`;

function prioritiesOf(detached) {
  const args = ['--import', 'tsx', '--input-type=module', '--eval', SCRIPT];
  return json(spawn(process.execPath, args, { detached, stdio: ['ignore', 'pipe', 'inherit'] }).stdout);
}

test.runIf(existsSync('/proc/self/autogroup'))(
  "lowers its own session while any job runs, and never another's",
  async () => {
    expect(await prioritiesOf(true)).toEqual([10, 10, 0]);
    expect(new Set(await prioritiesOf(false)).size).toBe(1);
  },
);
