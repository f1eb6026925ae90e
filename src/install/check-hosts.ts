import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { PROBE_ANSWER } from '../engine/rule.ts';
import { GatelogError } from '../event/error.ts';
import { asObject, asText, type JsonObject } from '../event/json.ts';
import { clip } from '../event/words.ts';
import { readConnections } from '../hosts/connections.ts';
import { unhookedEvents, workingEntry } from '../hosts/hook-entries.ts';
import type { Finding, Host } from '../hosts/host.ts';
import { HOSTS } from '../hosts/registry.ts';
import { readSettings } from '../hosts/settings-text.ts';
import { PROBE_TOOL } from '../hosts/tool-table.ts';
import { ifPossible } from '../system/attempt.ts';
import type { Home } from '../system/home.ts';
import { candidateFiles, foldersHere } from './connect.ts';
import { runHook } from './run-hook.ts';

const RUN_INIT = 'Run `gatelog init`.';

/** Runs a check, and gives its own error as the finding. */
export async function checking(check: () => Finding[] | Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await check();
  } catch (error) {
    if (!(error instanceof GatelogError)) throw error;
    return [{ level: 'fault', what: error.message, fix: error.hint }];
  }
}

async function probe(host: Host, settings: JsonObject): Promise<Finding[]> {
  const event = host.events.find(({ guarded }) => guarded)?.name ?? '';
  const command = asText(workingEntry(settings, event)?.command);
  if (command === undefined) return [];
  const { stdout, stderr } = await runHook(command, {
    hook_event_name: event,
    tool_name: PROBE_TOOL,
    tool_input: {},
    cwd: process.cwd(),
  });
  const complaint = asText(asObject(ifPossible(() => JSON.parse(stdout))).systemMessage) ?? stderr.trim();
  if (!stdout.includes(PROBE_ANSWER)) {
    const what = `A probe through the installed hook got no answer. ${clip(complaint, 300)}`.trim();
    return [{ level: 'fault', what, fix: RUN_INIT }];
  }
  if (!complaint)
    return [{ level: 'ok', what: 'A probe went through the installed hook, and was answered and sealed.' }];
  const fix = 'Free some disk space, and check that you can write the home.';
  return [{ level: 'fault', what: `A probe was answered with a warning. ${complaint}`, fix }];
}

async function checkFile(host: Host, file: string, probing: boolean): Promise<Finding[]> {
  const setup = await host.setup();
  const settings = readSettings(file, setup.lenientJson);
  const unhooked = unhookedEvents(host.events, settings);
  const missing = unhooked.length === host.events.length ? 'any event' : unhooked.join(', ');
  const hooks: Finding = unhooked.length
    ? { level: 'fault', what: `${file} has no working Gatelog hook for ${missing}.`, fix: RUN_INIT }
    : { level: 'ok', what: `${host.title} is connected in ${file}.` };
  return [hooks, ...setup.diagnose(file, foldersHere()), ...(probing ? await probe(host, settings) : [])];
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

/** Whether the host calls Gatelog. Nothing for a host that was never connected. A probe is sealed. */
export async function checkHost(home: Home, host: Host, probing = true): Promise<Finding[]> {
  // A project that was deleted takes its connection with it.
  const candidates = await candidateFiles(home, host);
  const files = candidates.filter((file) => existsSync(dirname(dirname(file))));
  const findings = await checkMoved(home, host, candidates);
  for (const file of files) findings.push(...(await checking(() => checkFile(host, file, probing))));
  return findings;
}

export async function checkHosts(home: Home): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const host of HOSTS) findings.push(...(await checking(() => checkHost(home, host))));
  return findings.length > 0 ? findings : [{ level: 'fault', what: 'No host is connected.', fix: RUN_INIT }];
}
