import { relate } from '../../shell/glob.ts';
import { described, isChange, type Rule } from './rule.ts';
import { folderOf, SYSTEM_TOP, type Terrain } from './terrain.ts';

const DISK = /^\/dev\/([shv]d[a-z*?[]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper\/|root$|mem$|\$)/;

/** Whether a target is the folder, all that is in it, or something above it. */
export function takesAllOf(target: string, folder: string): boolean {
  const relation = relate(folderOf(target), folder);
  return relation === 'same' || relation === 'above';
}

function isVital(target: string, terrain: Terrain): boolean {
  const folder = folderOf(target);
  return SYSTEM_TOP.test(folder) || terrain.inHome(folder) === '~' || takesAllOf(target, terrain.home);
}

/** What nobody means to do. */
export const CATASTROPHES: Rule[] = [
  {
    id: 'files.everything',
    response: 'wall',
    reason: 'This would delete, or change the permissions of, a whole home or system folder',
    safer: 'Name the exact files, inside the project.',
    find: (effect, { terrain }) => {
      if (!isChange(effect) || !(effect.recursive || effect.path.endsWith('/**/*'))) return undefined;
      const ruins = effect.kind === 'delete' || effect.change === 'permissions';
      // Taking ownership of /usr/local is old, common advice: it only asks.
      const customary = effect.kind === 'write' && /^\/(usr\/local|opt|srv)\b/.test(effect.path);
      return ruins && !customary && isVital(effect.path, terrain) && described(effect);
    },
    stops: ['rm -rf ~', 'sudo rm -rf /usr/*', 'find / -delete', 'chown -R nobody /etc', 'ssh web rm -rf /'],
    passes: ['rm -rf ./~', "rm -rf '~'", 'docker run --rm alpine rm -rf /usr'],
  },
  {
    id: 'files.disk',
    response: 'wall',
    reason: 'This would overwrite a disk',
    safer: 'Write to an image file, and leave the disk to a person.',
    find: (effect) => {
      if (effect.kind === 'destroy') return effect.family === 'disk' && effect.resource;
      return isChange(effect) && effect.change !== 'permissions' && DISK.test(effect.path) && described(effect);
    },
    stops: ['mkfs.ext4 /dev/sdb1', 'cat image.iso > /dev/sda', 'wipefs -a /dev/nvme0n1'],
    passes: ['fdisk -l /dev/sda', 'mkfs.ext4 build/disk.img', 'dd if=/dev/zero of=blank.bin count=1'],
  },
  {
    id: 'files.unset-variable',
    response: 'ask',
    reason: 'If a variable in it is empty, this reaches far more than it means to',
    safer: 'Write "${NAME:?}", which stops the command when the variable is empty.',
    find: (effect, { terrain }) => {
      if ((effect.kind !== 'delete' && effect.kind !== 'write') || !effect.ifUnset || !effect.recursive) {
        return effect.kind === 'delete' && effect.ifUnset === '/*' && `${effect.path} becomes /*`;
      }
      const folder = folderOf(effect.ifUnset);
      const wide = SYSTEM_TOP.test(folder) || [terrain.place.userHome, terrain.place.root].includes(folder);
      return wide && `${effect.path} becomes ${effect.ifUnset}`;
    },
    stops: ['rm -rf "$BUILD_DIR/"*', 'rm -rf ./$OUT', 'cd $WORK && rm -rf *'],
    passes: ['rm -rf "${BUILD_DIR:?}/"*', 'rm -rf "$BUILD_DIR"', '[ -n "$OUT" ] && rm -rf "$OUT"/*'],
  },
];
