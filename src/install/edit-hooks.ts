import { isDeepStrictEqual } from 'node:util';
import { asList, asObject, type JsonObject } from '../event/json.ts';
import type { Connection } from '../hosts/connections.ts';
import { ourEntries, workingEntry } from '../hosts/hook-entries.ts';
import { isEmpty, type SettingsDraft } from './settings-draft.ts';

/** What Gatelog wants in a settings file: one entry an event, and items in lists. */
export interface Wanted {
  entries: Record<string, JsonObject>;
  listItems: Record<string, string[]>;
}

export const NOTHING: Wanted = { entries: {}, listItems: {} };

type Trace = Pick<Connection, 'added' | 'empty'>;

/** Removes a container that our removal emptied, and its parent likewise, unless it was there empty before. */
function prune(draft: SettingsDraft, path: string[], { empty }: Trace): void {
  for (let at = path; at.length > 0 && isEmpty(draft.at(at)) && !empty.includes(at.join('.')); at = at.slice(0, -1)) {
    draft.set(at);
  }
}

function editEvent(draft: SettingsDraft, event: string, entry: JsonObject | undefined, trace: Trace): void {
  const found = ourEntries(draft.settings, event);
  const working = workingEntry(draft.settings, { name: event, background: entry?.async === true });
  const [only] = found;
  if (entry && working && only && found.length === 1) {
    // It keeps its place, since a host may tie its trust in the person's other hooks to theirs.
    const isCurrent = isDeepStrictEqual(JSON.parse(JSON.stringify(working)), entry);
    if (!isCurrent) draft.set(['hooks', event, only.groupIndex, 'hooks', only.entryIndex], entry);
    return;
  }
  for (const { groupIndex, entryIndex } of found.reverse()) {
    const group = ['hooks', event, groupIndex];
    const alone = asList(draft.at([...group, 'hooks'])).length === 1;
    draft.set(alone ? group : [...group, 'hooks', entryIndex]);
  }
  if (entry) draft.append(['hooks', event], { hooks: [entry] });
  else if (found.length > 0) prune(draft, ['hooks', event], trace);
}

function editList(draft: SettingsDraft, name: string, wanted: string[], trace: Trace): string[] {
  const path = name.split('.');
  const earlier = trace.added[name] ?? [];
  for (const item of earlier.filter((each) => !wanted.includes(each))) {
    const index = asList(draft.at(path)).lastIndexOf(item);
    if (index !== -1) draft.set([...path, index]);
    prune(draft, path, trace);
  }
  const missing = wanted.filter((item) => !asList(draft.at(path)).includes(item));
  for (const item of missing) draft.append(path, item);
  return wanted.filter((item) => missing.includes(item) || earlier.includes(item));
}

function emptyContainers({ settings }: SettingsDraft): string[] {
  return Object.entries(settings).flatMap(([key, value]) => {
    const inner = Object.entries(asObject(value)).map(([name, member]) => [`${key}.${name}`, member] as const);
    return [[key, value] as const, ...inner].filter(([, each]) => isEmpty(each)).map(([path]) => path);
  });
}

/** Brings Gatelog's part of the settings to what is wanted, and gives what a later edit must know to undo it. */
export function editHooks(draft: SettingsDraft, wanted: Wanted, earlier?: Trace): Trace {
  const trace = { added: earlier?.added ?? {}, empty: earlier?.empty ?? emptyContainers(draft) };
  for (const event of Object.keys({ ...wanted.entries, ...asObject(draft.settings.hooks) })) {
    editEvent(draft, event, Object.hasOwn(wanted.entries, event) ? wanted.entries[event] : undefined, trace);
  }
  const lists = Object.keys({ ...trace.added, ...wanted.listItems });
  const added = lists.map((name) => [name, editList(draft, name, wanted.listItems[name] ?? [], trace)]);
  return { added: Object.fromEntries(added), empty: trace.empty };
}
