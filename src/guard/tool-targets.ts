import type { Action, Call, FileUse } from '../event/call.ts';
import { asObject, asText } from '../event/json.ts';
import { tagsFromName } from './tags.ts';

const PATH_KEYS = /^((file_?)?paths?|file(name)?|source|destination)$/i;
const LISTS = /list|tree|info|search|find/i;
const FETCHES = /fetch|navigate|request|scrape|crawl|download|browse/i;

/** What an MCP tool's input names by the customary keys. A relative path may be in any store, so it is left out. */
export function targetsOf({ tool, input }: Call): Action | undefined {
  const name = tool.split('__').at(-1) ?? '';
  const url = asText(asObject(input).url);
  if (url && /^(https?|file):/i.test(url) && FETCHES.test(name)) return { kind: 'fetch', urls: [url] };
  const paths = Object.entries(asObject(input))
    .flatMap(([key, value]) => (PATH_KEYS.test(key) ? [value].flat() : []))
    .flatMap((value) => asText(value) ?? [])
    .filter((path) => /^~?\/[^\n]{0,1000}$/.test(path));
  const reads = tagsFromName(tool).includes('reads');
  const access: FileUse['access'] = LISTS.test(name) ? 'list' : reads ? 'read' : 'write';
  return paths.length ? { kind: 'files', files: paths.map((path) => ({ access, path })) } : undefined;
}
