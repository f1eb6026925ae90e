import { join } from 'node:path';
import { asObject } from '../../event/json.ts';
import { ifPossible } from '../../system/attempt.ts';
import { readText } from '../../system/files.ts';
import { fault } from '../findings.ts';
import type { Finding, Folders } from '../host.ts';
import { settingsOrNone } from '../settings-text.ts';
import { settingsFiles } from './folders.ts';
import { bareVariables, schemaErrors } from './switches.ts';

const START_UP_FILES = [
  '.bashrc',
  '.bash_profile',
  '.bash_aliases',
  '.profile',
  '.zshrc',
  '.zshenv',
  '.zprofile',
  '.config/fish/config.fish',
];
const BARE_START = /\bclaude\b.{0,200}?\s(--bare|--safe-mode)\b|\b(CLAUDE_CODE_S(?:IMPLE|AFE_MODE))[= ]["']?(?:1|true)/;

function switchedOff(file: string, folders: Folders): Finding[] {
  const files = settingsFiles(folders);
  const decider = Object.values(files).findLast((each) => typeof settingsOrNone(each).disableAllHooks === 'boolean');
  const findings: Finding[] = [];
  // Only managed settings can switch managed hooks off.
  if (decider && settingsOrNone(decider).disableAllHooks && (file !== files.managed || decider === file)) {
    findings.push(fault(`disableAllHooks in ${decider} switches every hook off.`, 'Remove it from that file.'));
  }
  if (file !== files.managed && settingsOrNone(files.managed).allowManagedHooksOnly === true) {
    const fix = 'Ask your administrator to add Gatelog to the managed settings.';
    findings.push(fault(`allowManagedHooksOnly in ${files.managed} switches your own hooks off.`, fix));
  }
  for (const other of [files.user, files.shared, files.project].filter(
    (each) => settingsOrNone(each).allowManagedHooksOnly,
  )) {
    const what = `allowManagedHooksOnly in ${other} counts only in managed settings, where it would switch Gatelog off.`;
    findings.push({ level: 'note', what, fix: 'Remove it from that file.' });
  }
  return findings;
}

function startedBare(folders: Folders): Finding[] {
  const { user } = settingsFiles(folders);
  const inStartUp = START_UP_FILES.map((name) => join(folders.userHome, name)).flatMap((path) =>
    (ifPossible(() => readText(path)) ?? '').split('\n').flatMap((line, at) => {
      const found = /^\s*#/.test(line) ? null : BARE_START.exec(line);
      return found ? `${found[1] ?? found[2]} in ${path}, line ${at + 1},` : [];
    }),
  );
  const causes = [
    ...bareVariables(process.env).map((name) => `${name} in this shell`),
    ...bareVariables(asObject(settingsOrNone(user).env)).map((name) => `env.${name} in ${user}`),
    ...inStartUp,
  ];
  const fix = 'Remove it, and start Claude Code without --bare or --safe-mode.';
  if (causes.length > 0) return causes.map((cause) => fault(`${cause} starts Claude Code with no hooks.`, fix));
  return [{ level: 'note', what: 'A session that you start with --bare or --safe-mode runs no hooks.' }];
}

export function diagnose(file: string, folders: Folders): Finding[] {
  const rejected = schemaErrors(settingsOrNone(file)).map((error) =>
    fault(`Claude Code rejects ${file}, and its hooks with it: ${error}.`, 'Correct that value.'),
  );
  return [...rejected, ...switchedOff(file, folders), ...startedBare(folders)];
}
