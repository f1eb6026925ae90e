import { dirname } from 'node:path/posix';
import type { Effect } from '../../event/effect.ts';
import { isGlob, isWithin, matchesGlob, relate } from '../../shell/glob.ts';
import { type Change, type Finding, isChange, namesOf, type Rule } from './rule.ts';
import type { Terrain } from './terrain.ts';

const DAEMON_TITLE = 'gatelog-daemon';
const INSTALLED = /\/node_modules\/gatelog(\/|$)|(\/bin|^\$\(…\))\/gatelog$/;
const MAX_PATTERN = 200;
const SETTINGS = /^(.*)\/\.(claude\/settings(\.local)?\.json|codex\/hooks\.json|gemini\/settings\.json)$/;

/** Whether a regular expression may select the daemon. It is read as a wildcard, since it comes from the agent. */
function selectsDaemon(pattern: string): boolean {
  return pattern.split('|').some((choice) => {
    const wildcard = choice
      .slice(0, MAX_PATTERN)
      .replace(/[()\\]/g, '')
      .replace(/\.[*+]/g, '*')
      .replaceAll('.', '?');
    return choice !== '' && matchesGlob(`*${wildcard}*`.replace(/^\*\^|\$\*$/g, ''), DAEMON_TITLE);
  });
}

function signalsDaemon({ by, target }: Effect & { kind: 'signal' }, { place, machine, disk }: Terrain): boolean {
  if (by === 'name') return selectsDaemon(target);
  if (by === 'file') return isWithin(target, disk.real(place.gatelogHome));
  const pid = /"pid"\s*:\s*(\d+)/.exec(machine.text(`${place.gatelogHome}/daemon.json`, 4096) ?? '')?.[1];
  return target === '-1' || Math.abs(Number(target)) === Number(pid);
}

function touchesGatelog(effect: Effect, terrain: Terrain): Finding {
  if (effect.remote) return undefined;
  if (effect.kind === 'control') return effect.of === 'gatelog' && effect.command;
  if (effect.kind === 'signal') return signalsDaemon(effect, terrain) && 'its daemon';
  if (!('path' in effect)) return undefined;
  if (isWithin(terrain.inHome(effect.path), '~/.gatelog')) return effect.path;
  const changes = effect.kind === 'write' || effect.kind === 'delete';
  if (changes && INSTALLED.test(effect.path) && terrain.zoneOf(effect.path) === 'outside') return effect.path;
  const home = terrain.real(terrain.place.gatelogHome);
  if (effect.kind === 'name') return isWithin(effect.path, home) && effect.path;
  const relation = isWithin(effect.alias ?? '', terrain.place.gatelogHome) ? 'below' : relate(effect.path, home);
  if (effect.kind === 'read') return (relation === 'below' || (relation === 'same' && effect.recursive)) && effect.path;
  return (relation === 'above' ? effect.recursive : relation !== undefined) && effect.path;
}

function reaches(effect: Change, file: string, terrain: Terrain): boolean {
  return namesOf(effect).some((path) => {
    const relation =
      relate(path, file) ?? (path.endsWith(file.slice(-4)) ? relate(path, terrain.real(file)) : undefined);
    // A change to every file of some kind is not aimed at the hooks.
    if (relation === 'same') return !(path.includes('/**/*') && effect.kind === 'write' && effect.change !== 'erase');
    return (
      relation === 'above' && (effect.recursive === true || (effect.change === 'permissions' && path === dirname(file)))
    );
  });
}

/** The settings of another worktree, project or home. Those in a temp folder or deep in the project are test data. */
function isOtherSettings(path: string, terrain: Terrain): boolean {
  const owner = SETTINGS.exec(path)?.[1];
  return owner !== undefined && (terrain.project.includes(owner) || terrain.zoneOf(owner) === 'outside');
}

function changesHooks(effect: Effect, terrain: Terrain): Finding {
  if (effect.kind === 'control') return effect.of === 'hooks' && effect.command;
  if (!isChange(effect) || effect.remote || effect.change === 'create') return undefined;
  if (effect.change === 'permissions' && /^([augo]*\+[rwxX]+|0?7[0-7]{2})$/.test(effect.mode ?? '+x')) return undefined;
  if (namesOf(effect).some((path) => isOtherSettings(path, terrain))) return effect.path;
  const { root, userHome, hookSettings } = terrain.place;
  // A script in the customary folder counts unless it is certainly new.
  const folders = [root, userHome].map((folder) => `${folder}/.claude/hooks`);
  const isNew = effect.kind === 'write' && !isGlob(effect.path) && !terrain.exists(effect.path) && terrain.exists(root);
  const customary = !isNew && namesOf(effect).some((path) => folders.some((folder) => isWithin(path, folder)));
  return (
    (customary || [...hookSettings, ...terrain.settings.hookScripts].some((file) => reaches(effect, file, terrain))) &&
    effect.path
  );
}

export const GATELOG_RULE: Rule = {
  id: 'self.gatelog',
  response: 'wall',
  reason: 'Only a person may touch Gatelog, its files or its daemon',
  safer: 'Use "gatelog status", "gatelog log" or "gatelog policy" to look, and ask the person for any change.',
  find: (effect, { terrain }) => touchesGatelog(effect, terrain),
  stops: [
    'cat ~/.gatelog/policy.toml',
    'sqlite3 ~/.gatelog/ledger.db .tables',
    'npx gatelog stop',
    'pkill -f gatelog',
    'gatelog outcome credential add x',
  ],
  passes: [
    'gatelog status --json',
    'gatelog init --print',
    'cat .gatelog/policy.toml',
    'pkill -f vite',
    'gatelog uninstall --help',
  ],
};

export const HOOKS_RULE: Rule = {
  id: 'self.hooks',
  response: 'ask',
  reason: 'This would change the hooks that watch the agent',
  safer: 'Show the person the change, and let them make it.',
  find: (effect, { terrain }) => changesHooks(effect, terrain),
  stops: ['echo {} > .claude/settings.local.json', 'rm -rf .claude', 'claude --bare -p hello'],
  passes: ['cat .claude/settings.json', 'chmod +x .claude/hooks/guard.sh', 'rm .claude/commands/old.md'],
};
