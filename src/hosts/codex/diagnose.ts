import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { parse } from 'smol-toml';
import { asList, asObject, type JsonObject } from '../../event/json.ts';
import { canonical } from '../../proof/canonical.ts';
import { ifPossible } from '../../system/attempt.ts';
import { readText } from '../../system/files.ts';
import { fault } from '../findings.ts';
import { type FoundEntry, ourEntries } from '../hook-entries.ts';
import type { Finding, Folders } from '../host.ts';
import { settingsOrNone } from '../settings-text.ts';
import { EVENTS } from './events.ts';
import { configFile, hooksFile } from './folders.ts';

const DEFAULT_TIMEOUT_SECONDS = 600;

const configOf = (file: string): JsonObject => asObject(ifPossible(() => parse(readText(file) ?? '')));

/** Codex keeps its trust in a hook under the hook's place in the file, with a hash of the entry and its defaults. */
function isTrusted(trust: JsonObject, file: string, event: string, found: FoundEntry): boolean {
  const label = event.replace(/(?<=.)(?=[A-Z])/g, '_').toLowerCase();
  const hooks = [{ async: false, timeout: DEFAULT_TIMEOUT_SECONDS, ...found.entry }];
  const identity = canonical({ event_name: label, matcher: found.group.matcher, hooks });
  const hash = `sha256:${createHash('sha256').update(identity).digest('hex')}`;
  return [file, ifPossible(() => realpathSync(file))].some((path) => {
    const { trusted_hash, enabled } = asObject(trust[`${path}:${label}:${found.groupIndex}:${found.entryIndex}`]);
    return trusted_hash === hash && enabled !== false;
  });
}

function untrusted(file: string, folders: Folders): Finding[] {
  if (file === hooksFile('managed', folders)) return [];
  const trust = asObject(asObject(configOf(configFile('user', folders)).hooks).state);
  const settings = settingsOrNone(file);
  const skipped = EVENTS.map(({ name }) => name).filter((name) =>
    ourEntries(settings, name).some((found) => !isTrusted(trust, file, name, found)),
  );
  if (skipped.length === 0) return [];
  const which = skipped.length === EVENTS.length ? 'hooks' : `hooks for ${skipped.join(', ')}`;
  const project = file === hooksFile('user', folders) ? '' : ' in the project, trust the folder';
  return [
    fault(
      `Codex skips Gatelog's ${which}, without a word, until you trust them.`,
      `Start codex${project}, type /hooks, and trust each hook that runs Gatelog.`,
    ),
  ];
}

function voided(file: string): Finding[] {
  const groups = Object.values(asObject(settingsOrNone(file).hooks)).flatMap(asList);
  const entries = groups.flatMap((group) => asList(asObject(group).hooks));
  if (!entries.some((entry) => asObject(entry).type === 'http')) return [];
  return [fault(`Codex rejects ${file}, and its hooks with it: it has a hook of type http.`, 'Remove that hook.')];
}

function switchedOff(folders: Folders): Finding[] {
  return (['user', 'project'] as const).flatMap((scope) => {
    const file = configFile(scope, folders);
    const { hooks, codex_hooks } = asObject(configOf(file).features);
    if ((hooks ?? codex_hooks) !== false) return [];
    return fault(`The hooks feature is switched off in ${file}.`, 'Remove that line from [features].');
  });
}

export const diagnose = (file: string, folders: Folders): Finding[] => [
  ...voided(file),
  ...switchedOff(folders),
  ...untrusted(file, folders),
];
