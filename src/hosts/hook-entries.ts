// Finds Gatelog's entries in the `hooks` table that the hosts share: event → groups → entries.
import { asList, asObject, asText, type Json, type JsonObject } from '../event/json.ts';
import type { HookedEvent } from './host.ts';

const OUR_COMMAND =
  /[\\/]gatelog(?:-relay['"]? [\w+-]+ \w+|(?:\.cjs)?['"]? hook [\w-]+ --event \w+(?: --home .+)?)(?: \|\| exit 1|; exit \$LASTEXITCODE)?$/;

export const isOurs = (entry: Json | undefined): boolean => OUR_COMMAND.test(asText(asObject(entry).command) ?? '');

export interface FoundEntry {
  group: JsonObject;
  entry: JsonObject;
  groupIndex: number;
  entryIndex: number;
}

export function ourEntries(settings: JsonObject, event: string): FoundEntry[] {
  return asList(asObject(settings.hooks)[event]).flatMap((group, groupIndex) =>
    asList(asObject(group).hooks).flatMap((entry, entryIndex) =>
      isOurs(entry) ? { group: asObject(group), entry: asObject(entry), groupIndex, entryIndex } : [],
    ),
  );
}

/** A matcher, a condition or `async` would let calls pass that the entry seems to cover. */
const coversAll = ({ group, entry }: FoundEntry): boolean =>
  ['', '*', '.*'].includes(asText(group.matcher) ?? '') && !entry.if && !entry.async && !entry.args;

export const workingEntry = (settings: JsonObject, event: string): JsonObject | undefined =>
  ourEntries(settings, event).find(coversAll)?.entry;

export const unhookedEvents = (events: readonly HookedEvent[], settings: JsonObject): string[] =>
  events.map(({ name }) => name).filter((name) => !workingEntry(settings, name));
