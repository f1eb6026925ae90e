import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { commandLine, type HookReply, installedEntry, readReply } from './installed-hook.ts';
import type { Machine } from './machine.ts';
import type { Payload } from './payloads.ts';

const DISK_BYTES = 48 * 2 ** 20;

export interface SmallDisk {
  /** Otherwise only hooks find it full. */
  isMounted: boolean;
  fill(): Promise<void>;
  /** Delivers an event while the disk is full. */
  hook(payload: Payload): Promise<HookReply>;
  free(): Promise<void>;
}

function mountedDisk(machine: Machine): SmallDisk {
  onTestFinished(async () => {
    await machine.gatelog(['stop']);
    spawnSync('umount', ['--lazy', machine.gatelogHome]);
  });
  const filler = join(machine.gatelogHome, 'filler');
  return {
    isMounted: true,
    async fill() {
      try {
        writeFileSync(filler, Buffer.alloc(DISK_BYTES), { flag: 'a' });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
      }
    },
    hook: (payload) => machine.hook(payload),
    free: async () => rmSync(filler),
  };
}

/** No file may grow. Only a daemon that such a hook starts inherits the limit, so any other is stopped. */
function limitedDisk(machine: Machine): SmallDisk {
  const stop = async (): Promise<void> => void (await machine.gatelog(['stop']));
  return {
    isMounted: false,
    fill: stop,
    async hook(payload) {
      const event = payload.hook_event_name;
      const command = commandLine(installedEntry(machine.settings(), event) ?? { type: 'missing' }).flat();
      const args = ['-c', 'ulimit -f 0; exec "$@"', 'sh', ...command];
      return readReply(await machine.run('/bin/sh', args, { input: JSON.stringify(payload) }), event);
    },
    free: stop,
  };
}

/** Puts Gatelog's home on a small disk of its own, or imitates one where none can be mounted. Call it before `init`. */
export function smallDisk(machine: Machine): SmallDisk {
  mkdirSync(machine.gatelogHome, { mode: 0o700 });
  const mount = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${DISK_BYTES},mode=700`, 'tmpfs', machine.gatelogHome]);
  return mount.status === 0 ? mountedDisk(machine) : limitedDisk(machine);
}
