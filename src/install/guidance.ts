import { existsSync, lstatSync, rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { GatelogError } from '../event/error.ts';
import type { Piece } from '../hosts/guidance.ts';
import type { Host, Scope } from '../hosts/host.ts';
import { ifPossible } from '../system/attempt.ts';
import { readText } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { readStored, writeStored } from '../system/stored.ts';
import { foldersHere } from './connect.ts';
import { type Placed, withoutPiece, withPiece } from './edit-piece.ts';
import { applyChange, type FileChange } from './file-change.ts';
import { findCarriers, serverCommand } from './transport.ts';

/** `folders` were made for it, the deepest first. */
type Remembered = Placed & { host: string; folders?: string[] };

/** One piece to put in or take out. */
export interface Task {
  host: string;
  piece: Piece;
  wanted: boolean;
}

export interface Progress extends Task {
  changed: boolean;
  /** Why it is left as it is. Guidance is an aid, so no trouble with it stops `init` or `uninstall`. */
  problem?: string;
}

const keyOf = (piece: Piece): string => JSON.stringify([piece.path, piece.kind === 'member' ? piece.at : piece.kind]);

/** `declined` has the keys of the pieces that the person does not want. */
type Memory = { placed: Remembered[]; declined: string[] };

const memoryOf = (home: Home): Memory => ({ placed: [], declined: [], ...readStored<Memory>(home.guidance) });

function missingFolders(path: string): string[] {
  return existsSync(dirname(path)) ? [] : [dirname(path), ...missingFolders(dirname(path))];
}

/** Without `wanted`, the person's last choice holds. */
export async function guidanceTasks(home: Home, host: Host, scope: Scope, wanted?: boolean): Promise<Task[]> {
  const pieces = (await host.setup()).guidance?.(scope, foldersHere(), serverCommand(home, findCarriers())) ?? [];
  const declined = ifPossible(() => memoryOf(home).declined) ?? [];
  return pieces.map((piece) => ({ host: host.name, piece, wanted: wanted ?? !declined.includes(keyOf(piece)) }));
}

export function rememberChoice(home: Home, tasks: Task[]): void {
  const memory = ifPossible(() => memoryOf(home));
  const declined = new Set(memory?.declined);
  for (const { piece, wanted } of tasks) declined[wanted ? 'delete' : 'add'](keyOf(piece));
  writeStored(home.guidance, { ...memory, declined: [...declined] });
}

/** Takes out what `init` put in, the latest first, and what lies in the usual places should the home have forgotten it. */
export async function removalTasks(home: Home, host: Host): Promise<Task[]> {
  const known = (ifPossible(() => memoryOf(home).placed) ?? []).filter((each) => each.host === host.name).reverse();
  const usual = await Promise.all(
    (['user', 'project'] as const).map((scope) => guidanceTasks(home, host, scope, false)),
  );
  const unknown = usual.flat().filter(({ piece }) => !known.some((each) => keyOf(each.piece) === keyOf(piece)));
  return [...known.map(({ piece }) => ({ host: host.name, piece, wanted: false })), ...unknown];
}

function planTask({ host, piece, wanted }: Task, earlier?: Remembered): { change: FileChange; placed?: Remembered } {
  const { path } = piece;
  const before = readText(path);
  if (!wanted) return { change: { path, before, after: withoutPiece(before, earlier ?? { piece }) } };
  const { text: after, depth } = withPiece(before, piece, earlier);
  const created = earlier?.created ?? !lstatSync(path, { throwIfNoEntry: false });
  return {
    change: { path, before, after },
    placed: { host, piece, created, depth, folders: earlier?.folders ?? missingFolders(path) },
  };
}

function runTask(home: Home, task: Task, dry: boolean): boolean {
  const { placed: all, declined } = memoryOf(home);
  const earlier = all.find(({ piece }) => keyOf(piece) === keyOf(task.piece));
  const { change, placed } = planTask(task, earlier);
  const changed = change.before !== change.after;
  if (dry) return changed;
  applyChange(home, change);
  // Only an empty folder goes.
  if (!placed) for (const folder of earlier?.folders ?? []) ifPossible(() => rmdirSync(folder));
  const next = earlier ? all.map((each) => (each === earlier ? placed : each)) : [...all, placed];
  if (earlier || placed) writeStored(home.guidance, { placed: next.filter(Boolean), declined });
  return changed;
}

/** Each file is read just before it is written, since a running host rewrites its own. A `dry` run changes nothing. */
export function runTasks(home: Home, tasks: Task[], { dry }: { dry: boolean }): Progress[] {
  return tasks.map((task) => {
    try {
      return { ...task, changed: runTask(home, task, dry) };
    } catch (error) {
      if (!(error instanceof GatelogError)) throw error;
      return { ...task, changed: false, problem: error.message };
    }
  });
}
