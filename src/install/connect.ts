import { lstatSync } from 'node:fs';
import { homedir } from 'node:os';
import type { JsonObject } from '../event/json.ts';
import { type Connection, readConnections, saveConnection } from '../hosts/connections.ts';
import type { Folders, HookedEvent, Host, Scope, Setup } from '../hosts/host.ts';
import { ifPossible } from '../system/attempt.ts';
import { readText } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { findRepository } from '../system/repository.ts';
import { editHooks, NOTHING, type Wanted } from './edit-hooks.ts';
import { applyChange, type FileChange } from './file-change.ts';
import { isEmpty, SettingsDraft } from './settings-draft.ts';
import { type Carriers, hookCommand } from './transport.ts';

/** Read as text, so that a file that cannot be parsed is found too. The plugin's name alone is no hook. */
const OUR_HOOK = /gatelog-relay|gatelog\S{0,6} hook |:\d+\/gatelog\//;

/** A change to one settings file. Without a connection, it takes Gatelog out. */
export interface Plan {
  change: FileChange;
  connection?: Connection;
}

interface Edit {
  plan: Plan;
  draft: SettingsDraft;
  trace: Pick<Connection, 'added' | 'empty' | 'created'>;
}

export const foldersHere = (): Folders => ({
  userHome: homedir(),
  root: findRepository(process.cwd())?.root ?? process.cwd(),
});

async function planEdit(home: Home, host: Host, file: string, wanted: Wanted): Promise<Edit> {
  const earlier = readConnections(home).find((connection) => connection.file === file);
  const before = readText(file);
  const draft = new SettingsDraft(before ?? '', file, (await host.setup()).lenientJson);
  const created = earlier?.created ?? !lstatSync(file, { throwIfNoEntry: false });
  const trace = { ...editHooks(draft, wanted, earlier), created };
  return { plan: { change: { path: file, before, after: draft.text } }, draft, trace };
}

/** The entry that connects each of the host's events. */
export function hookEntries(home: Home, host: Host, setup: Setup, carriers: Carriers): Wanted['entries'] {
  const { endpoint } = carriers;
  const entryFor = (event: HookedEvent): JsonObject =>
    (endpoint && setup.http?.entry(event, endpoint)) ??
    setup.hookEntry(event, hookCommand(home, carriers, host.name, event.name), process.platform);
  return Object.fromEntries(host.events.map((event) => [event.name, entryFor(event)]));
}

export async function planConnection(home: Home, host: Host, scope: Scope, carriers: Carriers): Promise<Plan> {
  const setup = await host.setup();
  const file = setup.settingsFile(scope, foldersHere());
  const wanted = { entries: hookEntries(home, host, setup, carriers), listItems: setup.listItems };
  const { plan, trace } = await planEdit(home, host, file, wanted);
  const transport = carriers.endpoint ? 'http' : 'relay';
  const change = { ...plan.change, holdsToken: transport === 'http' };
  return { change, connection: { host: host.name, scope, file, transport, ...trace } };
}

export async function planDisconnection(home: Home, host: Host, file: string): Promise<Plan> {
  const { plan, draft, trace } = await planEdit(home, host, file, NOTHING);
  const { before } = plan.change;
  if (!before?.trim()) return { change: { path: file, before, after: before } };
  return trace.created && isEmpty(draft.settings) ? { change: { path: file, before } } : plan;
}

/** The connection is noted first, so a running session knows that the edit is ours. Gives the backup's path. */
export function applyPlan(home: Home, { change, connection }: Plan): string | undefined {
  const earlier = readConnections(home).find(({ file }) => file === change.path);
  if (earlier || connection) saveConnection(home, change.path, connection);
  try {
    return applyChange(home, change);
  } catch (error) {
    saveConnection(home, change.path, earlier);
    throw error;
  }
}

/** The settings files that may hold our hooks: those that `init` wrote, and the usual ones for this folder. */
export async function candidateFiles(home: Home, host: Host): Promise<string[]> {
  const setup = await host.setup();
  const known = readConnections(home).filter((connection) => connection.host === host.name);
  const usual = (['user', 'project'] as const).map((scope) => setup.settingsFile(scope, foldersHere()));
  const hooked = usual.filter((file) => OUR_HOOK.test(ifPossible(() => readText(file)) ?? ''));
  return [...new Set([...known.map(({ file }) => file), ...hooked])];
}
