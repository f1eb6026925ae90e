// A session is `projects/PROJECT/SESSION.jsonl`, with its subagents in `SESSION/subagents/`, or beside it in old versions.
import { readdirSync, type Stats } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Transcript } from '../../../event/transcript.ts';
import { ifPossible } from '../../../system/attempt.ts';
import { statIfThere } from '../../../system/files.ts';
import { linesOf } from '../../../system/lines.ts';
import { readSession, type TranscriptFile } from './read.ts';

const OPENING_BYTES = 64 * 1024;
const MAX_FOLDER_DEPTH = 8;

/** Links to folders are not followed, so no loop is. */
function filesUnder(path: string, depth = 0): string[] {
  if (!statIfThere(path)?.isDirectory()) return [path];
  const entries = depth < MAX_FOLDER_DEPTH ? (ifPossible(() => readdirSync(path, { withFileTypes: true })) ?? []) : [];
  return entries.flatMap((entry) => {
    if (entry.isDirectory()) return filesUnder(join(path, entry.name), depth + 1);
    // Beside its subagents' transcripts, the host keeps journals of other kinds.
    const wanted = /[\\/]subagents([\\/]|$)/.test(path) ? /^agent-.*\.jsonl$/i : /\.jsonl$/i;
    return wanted.test(entry.name) ? join(path, entry.name) : [];
  });
}

function firstValues(path: string, { size }: Stats): { timestamp?: string; sessionId?: string } {
  const found: Record<string, string | undefined> = {};
  for (const [line = ''] of linesOf(path, Math.min(size, OPENING_BYTES), OPENING_BYTES)) {
    for (const [, name = '', value] of line.matchAll(/"(timestamp|sessionId)":\s*"([^"]*)"/g)) found[name] ??= value;
    if (found.timestamp && found.sessionId) break;
  }
  return found;
}

function fileAt(path: string, stats: Stats): TranscriptFile & { main: string; modified: number } {
  const { timestamp = '', sessionId } = ifPossible(() => firstValues(path, stats)) ?? {};
  const folder = /^(.*)[\\/]subagents[\\/].*agent-[^\\/]*$/.exec(path)?.[1];
  const beside = basename(path).startsWith('agent-') && sessionId ? join(dirname(path), sessionId) : undefined;
  const main = (folder ?? beside) === undefined ? path : `${folder ?? beside}.jsonl`;
  return { path, main, bytes: stats.size, modified: stats.mtimeMs, started: Date.parse(timestamp) || 0 };
}

/** The sessions in these files and folders, the oldest first, so that a fork comes after what it copied. */
export function findTranscripts(paths: readonly string[]): Transcript[] {
  const withSubagents = paths.map((path) => resolve(path)).flatMap((path) => [path, path.replace(/\.jsonl$/i, '')]);
  const sessions = new Map<string, ReturnType<typeof fileAt>[]>();
  for (const path of new Set(withSubagents.flatMap((each) => filesUnder(each)))) {
    const stats = statIfThere(path);
    const file = stats?.isFile() ? fileAt(path, stats) : undefined;
    if (file) sessions.set(file.main, [...(sessions.get(file.main) ?? []), file]);
  }
  return Array.from(sessions, ([path, files]) => ({
    path,
    bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
    started: Math.min(...files.map(({ started, modified }) => started || modified)),
    modified: Math.max(...files.map(({ modified }) => modified)),
    read: readSession.bind(undefined, path, files),
  })).sort((a, b) => a.started - b.started || a.modified - b.modified);
}
