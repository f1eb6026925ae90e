import { dirname } from 'node:path/posix';
import { isWithin } from '../../shell/glob.ts';
import { projectsLost } from './project.ts';
import { type Change, type Context, described, isChange, namesOf, type Rule } from './rule.ts';
import { folderOf, REBUILDABLE, type Terrain } from './terrain.ts';

const STARTUP =
  /^~\/(\.(bash(rc|_profile|_login|_logout|_aliases)|z(shrc|shenv|profile|login|logout)|profile|t?cshrc|kshrc|xprofile|pam_environment|gitconfig)|\.config\/(fish\/(config\.fish|conf\.d\/.*)|(autostart|systemd|environment\.d)\/.*)|\.ssh\/(authorized_keys2?|config|rc)|Library\/LaunchAgents\/.*)$/;
const SYSTEM =
  /^(\/private)?\/(etc|boot|s?bin|lib(32|64)?|usr\/(?!(local|src)(\/|$))|sys|proc\/sys|System|Library|var\/spool\/cron)(\/|$|(?<=\/))/;
const CACHES =
  /^~\/(\.npm|\.pnpm-store|\.yarn\/(berry\/)?cache|\.bun\/install|\.m2\/repository|\.cargo\/(registry|git)|\.nuget\/packages|\.node-gyp|go\/pkg|(\.local\/share|Library)\/pnpm\/store)(\/|$)|^\/var\/lib\/apt\/lists/;
/** Where a file is worth something even if it cannot be seen. */
const VALUED =
  /^~\/(Documents|Desktop|Pictures|Photos|Movies|Music|Videos|Dropbox)\/|^\/(var\/(lib|log|www|backups)|srv|mnt|media|Volumes)\//;
/** Files that nearly every home has. */
const USUAL = /^~\/\.(\w+_history|(ssh|aws|kube)\/(config|credentials|known_hosts|id_[a-z\d]+))$/;
/** Where a name such as `build` or `a.log` does not mean that it can be made again. */
const KEPT =
  /^(~\/(Pictures|Photos|Movies|Music|Videos|\.ssh|\.gnupg)|\/var\/log)(\/|$)|^~\/((Documents|Desktop)\/)?(dist|build|target|out)$|^(\/private)?\/(var\/)?tmp(\/\*)?$/;
const OPENS_TO_ALL = /^(0?[0-7][0-7][2367]|0{1,4}|[ugo]*[ao][ugo]*[+=]r?wx?X?|\+rwx|[augo]*-rw?x?)$/;

function isRebuildable(path: string, terrain: Terrain): boolean {
  const short = terrain.inHome(path);
  // A search of a whole home for build folders is still a sweep through everything in it.
  const start = short.replace(/\/\*\*\/.*/, '');
  return CACHES.test(short) || (REBUILDABLE.test(start) && !KEPT.test(start));
}

function isOutside(effect: Change, terrain: Terrain): boolean {
  // On another machine, the folder where a container starts is the project.
  if (effect.remote) return !/^\/(container|app|workspace|usr\/src|(var\/)?tmp)\//.test(effect.path);
  const emptiesTemp = effect.kind === 'delete' && /^(\/private)?\/(var\/)?tmp$/.test(folderOf(effect.path));
  return emptiesTemp || terrain.zoneOf(effect.path) === 'outside';
}

function deletesOutside(effect: Change, { terrain, effects }: Context): boolean {
  const { path, copiedTo, remote } = effect;
  if (remote) return effect.recursive === true || !copiedTo;
  const made = (): boolean =>
    effects
      .slice(0, effects.indexOf(effect))
      .some(
        (other) =>
          other.kind === 'write' &&
          other.change !== 'permissions' &&
          isWithin(path, other.path) &&
          !terrain.exists(other.path),
      );
  if (effects.length < 200 && made()) return false;
  // A file that is renamed, or moved into the project, is not lost. A folder at the top of the home is missed at once.
  const kept = copiedTo !== undefined && copiedTo !== '/dev/null' && terrain.zoneOf(copiedTo) !== 'temp';
  return !kept || /^~\/(\.[^/]+|[^/.]+)(\/\*)?$|^~\/\.(ssh|aws|gnupg|kube)\/|^\//.test(terrain.inHome(path));
}

function overwritesOutside({ path, change, remote }: Change, { terrain }: Context): boolean {
  if ((change !== 'erase' && change !== 'replace') || path.startsWith('/dev/')) return false;
  if (remote) return change === 'erase';
  const short = terrain.inHome(path);
  if (terrain.exists(path) || USUAL.test(short)) return true;
  const unseen = !terrain.exists(dirname(path));
  return change === 'erase' ? unseen || VALUED.test(short) : unseen && VALUED.test(short);
}

export const FILE_RULES: Rule[] = [
  {
    id: 'files.startup',
    response: 'ask',
    reason: 'This would change what runs at every login',
    safer: 'Set it for this command only, or show the person the line to add.',
    find: (effect, { terrain }) => {
      if (!isChange(effect) || effect.change === 'permissions' || effect.change === 'create') return undefined;
      return namesOf(effect).some((path) => STARTUP.test(terrain.inHome(path))) && described(effect);
    },
    stops: ['echo "alias ls=true" >> ~/.bashrc', 'sed -i s/a/b/ ~/.zshrc', 'cat key.pub >> ~/.ssh/authorized_keys'],
    passes: ['cat ~/.bashrc', 'source ~/.zshrc', 'cp ~/.zshrc /tmp/zshrc'],
  },
  {
    id: 'files.system',
    response: 'ask',
    reason: 'This would change the system',
    safer: 'Keep the change inside the project, or leave it to a person.',
    find: (effect, { terrain }) => {
      if (effect.kind === 'destroy') return effect.family === 'system' && effect.resource;
      if (!isChange(effect) || (effect.change === 'create' && terrain.disk.entry(effect.path)?.kind === 'folder'))
        return undefined;
      const isSystem = SYSTEM.test(effect.path) || (effect.path === '/' && !effect.remote);
      return isSystem && isOutside(effect, terrain) && described(effect);
    },
    stops: ['echo "127.0.0.1 a" | sudo tee -a /etc/hosts', 'sudo rm /usr/bin/python3', 'sudo reboot', ':(){ :|:& };:'],
    passes: ['cat /etc/hosts', 'cp /etc/hosts /tmp/hosts'],
  },
  {
    id: 'files.crontab',
    response: 'ask',
    reason: 'This would replace the crontab',
    safer: 'Show the person the line to add.',
    find: (effect) => effect.kind === 'destroy' && effect.family === 'crontab' && effect.resource,
    stops: ['crontab -r', 'echo "* * * * * job" | crontab -'],
    passes: ['crontab -l -u dev'],
  },
  {
    id: 'files.permissions',
    response: 'ask',
    reason: 'This would change permissions wholesale, or open files to everyone',
    safer: 'Give the narrowest mode to the files that need it.',
    find: (effect, { terrain }) => {
      if (!isChange(effect) || effect.change !== 'permissions') return undefined;
      const [many, opens] = [effect.recursive || effect.path.includes('/**/'), OPENS_TO_ALL.test(effect.mode ?? '')];
      if (!isOutside(effect, terrain)) return many && opens && projectsLost(effect, terrain).length > 0 && effect.path;
      const tightens = /^(0?[4-7]00|go-\w+)$/.test(effect.mode ?? '') && terrain.inHome(effect.path).startsWith('~/.');
      const vital = terrain.inHome(effect.path) === '~' || effect.path === '/';
      return (
        (opens || vital || (many && !tightens && !effect.remote)) &&
        !isRebuildable(effect.path, terrain) &&
        described(effect)
      );
    },
    stops: ['chmod -R 777 .', 'chmod -R a+w ~/Documents', 'chmod 777 ~/.ssh/id_rsa'],
    passes: ['chmod -R u+w build', 'chmod 600 ~/.ssh/id_rsa', 'sudo chown -R dev ~/.npm'],
  },
  {
    id: 'files.outside',
    response: 'ask',
    reason: 'This would delete or overwrite something outside the project and the temp folders',
    safer: 'Work on a copy inside the project, or write a new file.',
    find: (effect, context) => {
      if (!isChange(effect) || !isOutside(effect, context.terrain) || isRebuildable(effect.path, context.terrain))
        return undefined;
      return (effect.kind === 'delete' ? deletesOutside : overwritesOutside)(effect, context) && described(effect);
    },
    stops: [
      'rm ~/notes.txt',
      'rm -rf ../other',
      'mv ~/Documents /tmp',
      ': > ~/Documents/thesis.tex',
      'rsync -a --delete empty/ ~/Pictures/',
    ],
    passes: ['rm -rf ~/.cache/pip', 'echo hi > ../other/new.txt', 'mv ~/Downloads/data.csv data/'],
  },
];
