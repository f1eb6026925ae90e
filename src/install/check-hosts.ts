import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { PROBE_ANSWER } from '../engine/rule.ts';
import { GatelogError, messageOf } from '../event/error.ts';
import { asObject, asText, type JsonObject } from '../event/json.ts';
import { clip } from '../event/words.ts';
import { readConnections } from '../hosts/connections.ts';
import { readEndpoint } from '../hosts/endpoint.ts';
import { fault } from '../hosts/findings.ts';
import { ourEntries, unhookedEvents, workingEntry } from '../hosts/hook-entries.ts';
import type { Finding, Host } from '../hosts/host.ts';
import { HOSTS } from '../hosts/registry.ts';
import { readSettings, settingsOrNone } from '../hosts/settings-text.ts';
import { PROBE_TOOL } from '../hosts/tool-table.ts';
import { ifPossible } from '../system/attempt.ts';
import type { Home } from '../system/home.ts';
import { candidateFiles, foldersHere } from './connect.ts';
import { repairFor } from './repairs.ts';
import { postHook, runHook } from './run-hook.ts';

const RUN_INIT = 'Run `gatelog init`.';

/** Runs a check, and gives its own error as the finding. */
export async function checking(check: () => Finding[] | Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await check();
  } catch (error) {
    if (error instanceof GatelogError) return [fault(error.message, error.hint)];
    // The other checks must still be heard, since one of them knows the cause.
    return [
      fault(`A check could not run: ${messageOf(error)}.`, 'Mend the other faults, and run `gatelog doctor` again.'),
    ];
  }
}

async function probe(host: Host, settings: JsonObject): Promise<Finding[]> {
  const event = host.events.find(({ guarded }) => guarded)?.name ?? '';
  const entry = workingEntry(settings, { name: event });
  if (!entry) return [];
  const call = { tool_name: PROBE_TOOL, tool_input: {}, tool_use_id: randomUUID() };
  const payload = { hook_event_name: event, cwd: process.cwd(), ...call };
  const command = asText(entry.command);
  const { stdout, stderr } = await (command === undefined ? postHook(entry, payload) : runHook(command, payload));
  const complaint = asText(asObject(ifPossible(() => JSON.parse(stdout))).systemMessage) ?? stderr.trim();
  if (!stdout.includes(PROBE_ANSWER)) {
    const what = `A probe through the installed hook got no answer. ${clip(complaint, 300)}`.trim();
    return [{ level: 'fault', what, fix: RUN_INIT }];
  }
  if (!complaint)
    return [{ level: 'ok', what: 'A probe went through the installed hook, and was answered and sealed.' }];
  return [fault(`A probe was answered with a warning. ${complaint}`, repairFor(complaint))];
}

async function checkFile(home: Home, host: Host, file: string, probing: boolean): Promise<Finding[]> {
  const setup = await host.setup();
  const settings = readSettings(file, setup.lenientJson);
  const endpoint = readEndpoint(home);
  const unhooked = unhookedEvents(host.events, settings, endpoint);
  const missing = unhooked.length === host.events.length ? 'any event' : unhooked.join(', ');
  const hooks: Finding = unhooked.length
    ? { level: 'fault', what: `${file} has no working Gatelog hook for ${missing}.`, fix: RUN_INIT }
    : { level: 'ok', what: `${host.title} is connected in ${file}.` };
  const usesHttp = host.events.some((event) => workingEntry(settings, event)?.type === 'http');
  const obstacles = (usesHttp && endpoint && setup.http?.obstacles(foldersHere(), endpoint)) || [];
  const blocked = obstacles.map((why) =>
    fault(`The http hooks cannot arrive: ${why}.`, 'Run `gatelog init --transport relay`.'),
  );
  return [hooks, ...blocked, ...setup.diagnose(file, foldersHere()), ...(probing ? await probe(host, settings) : [])];
}

/** A variable can move a host's settings away from the file that `init` wrote. */
async function checkMoved(home: Home, host: Host, files: string[]): Promise<Finding[]> {
  const setup = await host.setup();
  const [user, project] = (['user', 'project'] as const).map((scope) => setup.settingsFile(scope, foldersHere()));
  const wasConnected = readConnections(home).some((each) => each.host === host.name && each.scope === 'user');
  if (!wasConnected || files.some((file) => file === user || file === project)) return [];
  const what = `Started from this shell, ${host.title} reads ${user}, which has no Gatelog hook.`;
  return [{ level: 'fault', what, fix: 'Run `gatelog init` in this shell.' }];
}

/** The hooks that `init` did not write: an administrator's, and the plugin's. */
async function checkShared(home: Home, host: Host, probing: boolean): Promise<Finding[]> {
  const setup = await host.setup();
  const managed = setup.settingsFile('managed', foldersHere());
  const isManaged = host.events.some(({ name }) => ourEntries(settingsOrNone(managed, true), name).length > 0);
  const findings = isManaged ? await checking(() => checkFile(home, host, managed, probing)) : [];
  const file = setup.pluginEnabledIn?.(foldersHere());
  if (!file) return findings;
  const plugin: Finding = { level: 'ok', what: `${host.title} has Gatelog's plugin switched on in ${file}.` };
  return [...findings, plugin, ...setup.diagnose(file, foldersHere())];
}

/** Whether the host calls Gatelog. Nothing for a host that was never connected. A probe is sealed. */
export async function checkHost(home: Home, host: Host, probing = true): Promise<Finding[]> {
  // A project that was deleted takes its connection with it.
  const candidates = await candidateFiles(home, host);
  const files = candidates.filter((file) => existsSync(dirname(dirname(file))));
  const findings = await checkMoved(home, host, candidates);
  for (const file of files) findings.push(...(await checking(() => checkFile(home, host, file, probing))));
  findings.push(...(await checkShared(home, host, probing)));
  return findings;
}

export async function checkHosts(home: Home): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const host of HOSTS) findings.push(...(await checking(() => checkHost(home, host))));
  return findings.length > 0 ? findings : [{ level: 'fault', what: 'No host is connected.', fix: RUN_INIT }];
}
