// Finds Gatelog's entries in the `hooks` table that the hosts share: event → groups → entries.
import { asList, asObject, asText, type Json, type JsonObject } from '../event/json.ts';
import { bearer, type Endpoint } from './endpoint.ts';
import type { HookedEvent } from './host.ts';

const OUR_COMMAND =
  /[\\/]gatelog(?:-relay['"]? [\w+-]+ \w+|(?:\.cjs)?['"]? hook [\w-]+ --event \w+(?: --home .+)?)(?: \|\| exit 1|; exit \$LASTEXITCODE)?$/;

const OUR_URL = /^http:\/\/127\.0\.0\.1:(\d+)\/gatelog\/[\w-]+\/\w+$/;

export function isOurs(entry: Json | undefined): boolean {
  const { command, url } = asObject(entry);
  return OUR_COMMAND.test(asText(command) ?? '') || OUR_URL.test(asText(url) ?? '');
}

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
const coversAll = ({ group, entry }: FoundEntry, { background }: HookedEvent): boolean =>
  ['', '*', '.*'].includes(asText(group.matcher) ?? '') && !entry.if && (background || !entry.async) && !entry.args;

export const workingEntry = (settings: JsonObject, event: HookedEvent): JsonObject | undefined =>
  ourEntries(settings, event.name).find((found) => coversAll(found, event))?.entry;

/** An http entry needs the daemon's own port and token, and for a call must refuse when the daemon is down. */
function arrives({ guarded }: HookedEvent, entry: JsonObject | undefined, endpoint?: Endpoint): boolean {
  if (entry?.type !== 'http') return entry !== undefined;
  if (!endpoint || (guarded && entry.onFailure !== 'block')) return false;
  const port = OUR_URL.exec(asText(entry.url) ?? '')?.[1];
  return Number(port) === endpoint.port && asObject(entry.headers).Authorization === bearer(endpoint);
}

export const unhookedEvents = (events: readonly HookedEvent[], settings: JsonObject, endpoint?: Endpoint): string[] =>
  events.filter((event) => !arrives(event, workingEntry(settings, event), endpoint)).map(({ name }) => name);
