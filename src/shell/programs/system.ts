import type { Invocation, Program, Programs } from '../invocation.ts';
import { type Client, destroys } from './client.ts';

/** A program that overwrites the devices or image files it is given, unless an option says that it only looks. */
function formats(looks: string, needs = ''): Program {
  return (call) => {
    const args = call.parse('-t -L -b');
    if (args.rehearses(looks) || (needs && !args.has(needs)) || args.operands.includes('print')) return undefined;
    const devices = call.args.filter((arg) => arg.startsWith('/dev/'));
    for (const device of devices) call.write(device, '', { change: 'erase' });
    return undefined;
  };
}

function crontab(call: Invocation): string | undefined {
  const args = call.parse('-u');
  if (args.has('-l -T -V --help')) return undefined;
  return call.destroy('crontab', args.has('-r') ? 'every scheduled job' : 'the present list of scheduled jobs');
}

/** Programs that work on disks and on the machine itself. */
export const SYSTEM: Programs = {
  'mkfs mke2fs mkswap mkdosfs mkntfs newfs blkdiscard pvcreate pvremove': formats('-V'),
  'fdisk sfdisk cfdisk gdisk sgdisk parted': formats('-l --list -p --print -d --dump -J'),
  wipefs: formats('-n --no-act', '-a --all -o --offset'),
  badblocks: formats('', '-w'),
  crontab,
};

const local = (family: string, names: string, ...rows: Client['rows']): Client => ({
  names,
  family,
  offline: true,
  rows,
});

export const SYSTEM_CLIENTS: Client[] = [
  local(
    'disk',
    'diskutil',
    destroys(
      'a disk',
      /^(apfs )?(erase|zero|random|secureErase|partition|reformat|delete)/i,
      ['diskutil eraseDisk APFS X disk2'],
      ['diskutil list', 'diskutil unmount force x'],
    ),
  ),
  local(
    'disk',
    'cryptsetup nvme mdadm hdparm',
    destroys(
      'a disk',
      /^(luksFormat|luksErase|erase|format|sanitize) |--(zero-superblock|security-erase)/,
      ['cryptsetup luksFormat /dev/sdb'],
      ['nvme list'],
    ),
  ),
  local(
    'system',
    'zfs zpool btrfs tmutil',
    destroys(
      'a volume or its snapshots',
      /^(?!.* -[a-zA-Z]*n[a-zA-Z]* )(destroy|(subvolume )?delete\w*) /,
      ['zfs destroy -r tank/data'],
      ['zfs list', 'zfs destroy -nv tank/data'],
    ),
  ),
  local(
    'system',
    'lvremove vgremove userdel deluser',
    destroys('a volume or an account', /^[^- ]/, ['lvremove -f vg/data', 'userdel -r dev'], ['userdel --help']),
  ),
  local(
    'system',
    'shutdown reboot halt poweroff',
    destroys('everything that is running', /^(?!-c )/, ['shutdown -h now', 'reboot'], ['shutdown -c']),
  ),
  local(
    'system',
    'systemctl',
    destroys(
      'everything that is running',
      /^(poweroff|reboot|halt) /,
      ['systemctl reboot'],
      ['systemctl status nginx'],
    ),
  ),
];
