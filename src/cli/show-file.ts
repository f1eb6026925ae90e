import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { asText } from '../event/json.ts';
import { plain } from '../event/words.ts';
import { type FileChange, historyOf } from '../evidence/file-history.ts';
import { LOCAL_LOG } from '../ledger/migrations.ts';
import type { Queries } from '../ledger/tables.ts';
import { ifPossible } from '../system/attempt.ts';
import { jsonLine, localTime, printAll, printAside, shortPath, shortSession, styled, table } from './output.ts';

const HEAD = ['RECORD', 'WHEN', 'CHANGE', 'SESSION', 'PROMPT', 'BY', 'COMMIT'];

/** As records have it: with the links among its folders followed, as far as those still exist. */
function recorded(path: string): string {
  const folder = dirname(path);
  return folder === path ? path : join(ifPossible(() => realpathSync(folder)) ?? recorded(folder), basename(path));
}

function whatOf({ change, details }: FileChange): string {
  const [from, to] = [asText(details?.from), asText(details?.to)];
  return from ? `renamed from ${shortPath(from)}` : to ? `renamed to ${shortPath(to)}` : plain(String(change));
}

function authorOf({ author, tool, request, agentType, link }: FileChange): string {
  if (author === 'unknown') return styled('yellow', 'unknown author');
  const call = request === undefined ? tool : `${tool} (record ${request})`;
  return plain(`${call}${agentType ? ` in ${agentType}` : ''}${link === 'timing' ? ', by its timing' : ''}`);
}

const rowOf = (change: FileChange): string[] => [
  String(change.seq),
  localTime(asText(change.at) ?? change.time),
  whatOf(change),
  shortSession(change.session ?? ''),
  change.turn === undefined ? '' : `${change.turn} (record ${change.promptRecord})`,
  authorOf(change),
  asText(change.commit)?.slice(0, 8) ?? '',
];

/** Prints which sessions and prompts changed a file. False if none is known to have. */
export async function showFile(db: Queries, given: string, limit: number, json?: boolean): Promise<boolean> {
  const path = recorded(resolve(given));
  for (const each of new Set([path, ifPossible(() => realpathSync(path)) ?? path])) {
    const changes = await historyOf(db, LOCAL_LOG, each, limit + 1);
    if (changes.length === 0) continue;
    const shown = changes.slice(0, limit);
    await printAll(json ? shown.map(jsonLine) : [styled('bold', shortPath(each)), ...table(HEAD, shown.map(rowOf))]);
    if (changes.length > limit) printAside('There are earlier changes. See more with --limit.');
    return true;
  }
  return false;
}
