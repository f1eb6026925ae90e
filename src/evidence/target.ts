import { asList, asText } from '../event/json.ts';
import { clip } from '../event/words.ts';
import type { ShownRecord } from '../ledger/query-records.ts';

/** What a record's call ran or touched, as far as its details tell. `shorten` gets paths outside its folder. */
export function targetOf({ details = {} }: ShownRecord, shorten: (path: string) => string = String): string {
  const inFolder = `${asText(details.cwd)}/`;
  const path = (text: string): string => (text.startsWith(inFolder) ? text.slice(inFolder.length) : shorten(text));
  const listed = (name: string): string[] => asList(details[name]).map(String);
  const paths = [...listed('writes'), ...listed('deletes'), ...listed('reads'), asText(details.path) ?? []].flat();
  const parts = [listed('programs'), listed('hosts'), paths.map(path)].map((part) => part.join(', '));
  return clip(asText(details.command) ?? parts.filter(Boolean).join(' · '), 120);
}
