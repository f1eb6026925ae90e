import { asText } from '../../../../src/event/json.ts';
import type { ApiRecord } from '../../api/types.ts';
import { listIn, relativeTo } from '../../words/records.ts';

export interface ChangedFile {
  path: string;
  /** The latest. */
  change: string;
  record: ApiRecord;
  times: number;
}

/** What was seen to change. Outside a repository nothing is seen, so what finished calls wrote counts too. */
export function changedFiles(records: ApiRecord[]): ChangedFile[] {
  const files = new Map<string, ChangedFile>();
  const folder = records.find(({ details }) => details?.cwd)?.details?.cwd;
  const note = (given: string, change: string, record: ApiRecord): void => {
    const path = relativeTo(folder, given);
    files.set(path, { path, change, record, times: (files.get(path)?.times ?? 0) + 1 });
  };
  const citedBy = (type: string): Set<unknown> =>
    new Set(records.flatMap((each) => (each.type === type ? [each.request] : [])));
  const [finished, seen] = [citedBy('tool.completed'), citedBy('file.changed')];
  for (const record of records) {
    const { type, seq, details = {} } = record;
    if (type === 'file.changed') note(asText(details.path) ?? `File ${record.file}`, String(record.change), record);
    if (!finished.has(seq) || seen.has(seq)) continue;
    for (const path of listIn(details.writes)) note(path, 'written', record);
    for (const path of listIn(details.deletes)) note(path, 'deleted', record);
  }
  return [...files.values()].sort((a, b) => a.path.localeCompare(b.path));
}
