import { dirname, join, sep } from 'node:path';
import { asList, asObject, asText, type Json, type JsonObject } from '../../event/json.ts';
import { fault } from '../findings.ts';
import type { Finding, Folders } from '../host.ts';
import { settingsOrNone } from '../settings-text.ts';
import { configFolder, settingsFiles } from './folders.ts';

type Layer = { file: string; settings: JsonObject };

function switchedOff(layers: Layer[]): Finding[] {
  const configs = layers.map(({ file, settings }): JsonObject => ({ ...asObject(settings.hooksConfig), file }));
  const decider = configs.findLast(({ enabled }) => typeof enabled === 'boolean');
  const isOurs = (name: Json): boolean => /gatelog/.test(asText(name) ?? '');
  const fix = 'Remove it from that file.';
  return [
    ...(decider?.enabled === false
      ? [fault(`hooksConfig.enabled in ${decider.file} switches every hook off.`, fix)]
      : []),
    ...configs
      .filter(({ disabled }) => asList(disabled).some(isOurs))
      .map(({ file }) => fault(`hooksConfig.disabled in ${file} names a hook of Gatelog's.`, fix)),
  ];
}

/** The rule for the longest path that holds the folder decides. */
function isTrusted({ userHome, root }: Folders): boolean {
  const rules = Object.entries(settingsOrNone(join(configFolder(userHome), 'trustedFolders.json'), true));
  const holding = rules.filter(([path, level]) =>
    (root + sep).startsWith(join(level === 'TRUST_PARENT' ? dirname(path) : path, sep)),
  );
  const [nearest] = holding.sort(([a], [b]) => b.length - a.length);
  return nearest !== undefined && nearest[1] !== 'DO_NOT_TRUST';
}

export function diagnose(_file: string, folders: Folders): Finding[] {
  const layers = Object.values(settingsFiles(folders)).map((file) => ({ file, settings: settingsOrNone(file, true) }));
  const checksTrust = layers.every(
    ({ settings }) => asObject(asObject(settings.security).folderTrust).enabled !== false,
  );
  if (!checksTrust || isTrusted(folders)) return switchedOff(layers);
  const what = `Gemini CLI runs hooks only in a folder that you trust, and ${folders.root} is not one yet.`;
  return [...switchedOff(layers), { level: 'note', what, fix: 'Start gemini there, and trust the folder.' }];
}
