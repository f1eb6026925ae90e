// A large, realistic log for benchmarks to share. It is built once, and kept under the temp folder.
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { JsonObject } from '../src/event/json.ts';
import type { Draft } from '../src/event/record.ts';
import { type Entry, entryOf } from '../src/ledger/entry.ts';
import type { Ledger } from '../src/ledger/ledger.ts';
import { withLedger } from '../src/ledger/with-ledger.ts';
import { type Home, homeAt } from '../src/system/home.ts';

const SPAN_MS = 180 * 24 * 60 * 60 * 1000;
const SESSIONS_AT_ONCE = 3;
const BATCH = 1000;
const MODEL = 'claude-opus-5-6';
const POLICY = 'Zk3v0r8cQ1mJx5uYt2LwAg';
const SHAPING_FILES = ['large-ledger.ts', '../src/ledger/migrations.ts', '../src/ledger/session-summary.ts'];

const hex = (seed: string): string => createHash('sha256').update(seed).digest('hex');
const uuid = (seed: string): string => hex(seed).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');

/** The id of the nth session. Each has from about 100 to about 1,000 records; the first few have about 1,000. */
export const sessionId = (nth: number): string => uuid(`session ${nth}`);

/** Commitments cost most, so records of one shape share theirs. */
const prepared = new Map<string, Entry>();

function entry(shape: string, draft: () => Draft, fields: JsonObject): Entry {
  const base =
    prepared.get(shape) ?? entryOf(draft(), { host: 'claude-code', channel: 'hook', actor: 'u_5be1c07d92aa' });
  prepared.set(shape, base);
  return { ...base, fields: { ...base.fields, policy: POLICY, ...fields } };
}

export const changedPath = (cwd: string, step: number): string => `${cwd}/src/module-${step % 20}/file-${step % 60}.ts`;

function toolOf(step: number, cwd: string): [tool: string, toolClass: string, details: JsonObject] {
  const file = changedPath(cwd, step);
  if (step % 7 < 3) return ['Read', 'fs_read', { reads: [file] }];
  if (step % 7 === 3) return ['Edit', 'fs_write', { writes: [file] }];
  return ['Bash', 'shell', { programs: [['npm test', 'git status', 'rg', 'git diff', 'npx tsc'][step % 5] ?? ''] }];
}

function* callEntries(nextSeq: () => number, step: number, cwd: string, stamp: JsonObject): Generator<Entry> {
  const [tool, toolClass, details] = toolOf(step, cwd);
  const call = { ...stamp, tool, class: toolClass, call: `toolu_${hex(`${stamp.prompt}${step}`).slice(0, 24)}` };
  const walled = tool === 'Bash' && step % 199 === 0;
  const ruling = walled ? { decision: 'wall', rules: ['Pushes to main'] } : { decision: 'pass' };
  const requested = (): Draft => ({
    type: 'tool.requested',
    content: { input: details },
    details: { cwd, ...details },
  });
  const request = nextSeq();
  yield entry(`request ${step % 420} ${cwd}`, requested, { ...call, ...ruling, model: MODEL });
  const [type, outcome] = walled
    ? ['tool.denied', 'refused']
    : step % 23
      ? ['tool.completed', 'completed']
      : ['tool.failed', 'failed'];
  const ended = (): Draft => ({ type, content: { output: walled ? undefined : 'ok' }, details: { cwd } });
  yield entry(`${type} ${cwd}`, ended, { ...call, request, outcome, durationMs: 5 + (step % 900) });
  if (tool !== 'Edit' || type !== 'tool.completed') return;
  const path = changedPath(cwd, step);
  const changed = (): Draft => ({ type: 'file.changed', content: { before: 'a', after: 'b' }, details: { cwd, path } });
  const change = { change: 'modified', author: 'agent', link: 'tool', file: step % 60, at: new Date(0).toISOString() };
  yield entry(`change ${path}`, changed, { ...call, ...change, request, class: undefined, policy: undefined });
}

function* sessionEntries(nextSeq: () => number, nth: number): Generator<Entry> {
  const [session, cwd] = [sessionId(nth), `/home/dev/project-${nth % 8}`];
  const plain = (type: string, fields: JsonObject, content?: Draft['content']): Entry =>
    entry(`${type} ${cwd}`, () => ({ type, content, details: { cwd } }), { session, ...fields });
  const turns = nth < SESSIONS_AT_ONCE ? 40 : 4 + ((nth * 13) % 37);
  yield plain('session.started', { source: 'startup', model: MODEL });
  for (let turn = 1; turn <= turns; turn++) {
    const prompt = uuid(`${session} ${turn}`);
    yield plain('prompt.submitted', { prompt, turn }, { prompt: 'Make the tests pass.' });
    for (let call = 0; call < 4 + (turn % 17); call++) {
      yield* callEntries(nextSeq, nth * 31 + turn * 21 + call, cwd, { session, prompt });
    }
    yield plain('reply.finished', { prompt, turn, stopReason: 'end_turn', durationMs: 48_000 }, { reply: 'Done.' });
  }
  yield plain('session.ended', { reason: 'other', turns });
}

/** Sessions run side by side, as they do on a real machine. */
function fill(ledger: Ledger, records: number): void {
  let seq = 0;
  const running = Array.from({ length: SESSIONS_AT_ONCE }, (_, nth) => sessionEntries(() => seq, nth));
  const [start, batch]: [number, Entry[]] = [Date.now() - SPAN_MS, []];
  for (let started = running.length; seq < records; ) {
    const lane = Math.floor(seq / 5) % SESSIONS_AT_ONCE;
    const next: Entry | undefined = running[lane]?.next().value;
    if (next) {
      next.fields.time = new Date(start + (SPAN_MS * seq++) / records).toISOString();
      batch.push(next);
    } else running[lane] = sessionEntries(() => seq, started++);
    if (batch.length === BATCH || seq === records) ledger.appendAll(batch.splice(0));
  }
}

/** A home with a signed log of this many records. Others use it too: copy it before you write to it. */
export async function largeLedger(records = 1_000_000): Promise<Home> {
  const shape = hex(SHAPING_FILES.map((file) => readFileSync(new URL(file, import.meta.url))).join()).slice(0, 8);
  const home = homeAt(join(tmpdir(), `gatelog-bench-${records}-${shape}`));
  if (existsSync(home.checkpoint)) return home;
  const draft = homeAt(mkdtempSync(`${home.folder}-`));
  try {
    await withLedger(draft, (ledger) => {
      ledger.db.connection.exec('PRAGMA cache_size = -200000');
      ledger.db.transact(() => fill(ledger, records));
    });
    if (!existsSync(home.folder)) renameSync(draft.folder, home.folder);
    return home;
  } finally {
    rmSync(draft.folder, { recursive: true, force: true });
  }
}
