// The calls that may have changed files since the last scan, and which of them explains a change.
import { dirname, resolve } from 'node:path';
import type { Statement } from '../../event/effect.ts';
import type { EventOf } from '../../event/event.ts';
import type { JsonObject } from '../../event/json.ts';
import { CLOCK_SLACK_MS, isPlain, isWithin, movesTree, startOf } from '../../outcomes/claims/activity.ts';
import { gitCommandOf } from '../../outcomes/claims/git-calls.ts';
import { upFrom } from '../../outcomes/claims/world.ts';
import type { Situation, Turn } from '../../session/decider.ts';
import type { State, StateReader } from '../../session/state.ts';
import { findRepository } from '../../system/repository.ts';
import { requestedAt } from '../open-calls.ts';
import { writesOf } from './writes.ts';

const KIND = 'changes.call';
const KEPT = 2000;
const MAX_NAMED = 100;

export type Ending = EventOf<'tool.completed' | 'tool.failed'>;

/** What a record of a change says of its call. */
export type Credit = Record<'call' | 'tool' | 'prompt' | 'agent' | 'agentType', string | undefined> & {
  request?: number;
};

export type Suspect = {
  credit: Credit;
  from: number;
  to: number;
  seq: number;
  /** Whether it can change files that it does not name. Any suspect can commit. */
  edits: boolean;
  /** Keyed hashes of the files and folders that it names, and of the working trees that it ran in. */
  named: string[];
  trees: string[];
  /** The background task in which it goes on. */
  task?: string;
};

/** `link` says how the call is known to have made the change. */
export type Cause = Credit & { link: 'tool' | 'effect' | 'timing' };

export function creditOf({ call, prompt, agent, agentType }: Ending, { request }: Turn): Credit {
  return { call: call.id, tool: call.tool, prompt, agent, agentType, request };
}

/** What no call explains belongs to no prompt and no subagent either. */
export const authorship = (cause?: Cause): JsonObject & { author: string } =>
  cause
    ? { ...cause, author: 'agent' }
    : { author: 'unknown', prompt: undefined, agent: undefined, agentType: undefined };

const isGit = ({ argv }: Statement): boolean => gitCommandOf(argv) !== undefined;

const commits = ({ argv }: Statement): boolean => gitCommandOf(argv)?.[0] === 'commit';

/** Remembers a finished call that may have changed files. It starts no program, since every call passes here. */
export function suspect(situation: Situation, event: Ending): ((turn: Turn) => void) | undefined {
  const { analysis, digest, state } = situation;
  const { call, result, cwd } = event;
  const statements = analysis.statements.filter(({ remote }) => !remote);
  const writes = call.class === 'shell' ? writesOf(analysis) : [];
  const edits =
    call.class === 'mcp'
      ? !analysis.tags?.some((tag) => tag === 'reads' || tag === 'harmless')
      : Boolean(analysis.unchecked) ||
        writes.some(({ unresolved, path }) => unresolved || path.includes('*')) ||
        writes.length > MAX_NAMED ||
        statements.some((each) => (isGit(each) ? movesTree(each) : !isPlain(each)));
  if (!edits && writes.length === 0 && !statements.some(commits)) return undefined;

  const paths = writes.slice(0, MAX_NAMED).flatMap(({ path, unresolved }) => (unresolved ? [] : path));
  const ranIn = statements.map(({ argv, cwd: folder = cwd }) =>
    argv[1] === '-C' ? resolve(folder, argv[2] ?? '') : folder,
  );
  const roots = [...new Set([cwd, ...ranIn, ...paths.map(dirname)])].flatMap(
    (each) => findRepository(each)?.root ?? [],
  );
  const to = Date.now();
  const from = startOf(result, requestedAt(state, call, situation), to);
  const [named, trees] = [paths, roots].map((list) => [...new Set(list)].map(digest));
  return (turn) => {
    const { seq } = turn;
    turn.state.set(KIND, String(seq), {
      credit: creditOf(event, turn),
      from,
      to,
      seq,
      edits,
      named,
      trees,
      task: result.task,
    });
    if (seq % 97 === 0) turn.state.keepNewest(KIND, KEPT);
  };
}

export const suspectsIn = (state: StateReader): Suspect[] => state.list<Suspect>(KIND).map(([, each]) => each);

/** While a task runs it may be a server, beside which the person edits. Its time counts only once it has ended. */
export function endTask(state: State, task: string | undefined): void {
  for (const each of suspectsIn(state)) {
    if (task && each.task === task) state.set(KIND, String(each.seq), { ...each, task: undefined, to: Date.now() });
  }
}

export function dismiss(state: State, scannedAt: number): void {
  for (const { seq, to, task } of suspectsIn(state)) if (!task && to <= scannedAt) state.delete(KIND, String(seq));
}

/** Of calls that overlap, the briefest is the likeliest. */
export function runningAt(time: number, suspects: Suspect[]): Cause | undefined {
  const running = suspects.filter((each) => isWithin(time, each));
  const [briefest] = running.sort(
    (a, b) => Number(time < a.from) - Number(time < b.from) || a.to - a.from - (b.to - b.from),
  );
  return briefest && { ...briefest.credit, link: 'timing' };
}

/** `exact` is false where `at` is only the latest time at which the file can have changed. */
export function explain(
  { path, at, exact }: { path?: string; at: number; exact: boolean },
  suspects: Suspect[],
  digest: Situation['digest'],
): Cause | undefined {
  const naming = suspects.filter(({ named }) => named.length > 0);
  const names = new Set(path && naming.length ? upFrom(path).map(digest) : []);
  const named = naming.filter((each) => each.named.some((name) => names.has(name)));
  const then = named.findLast((each) => (exact ? isWithin(at, each) : each.from <= at + CLOCK_SLACK_MS));
  if (then) return { ...then.credit, link: 'effect' };
  const running = runningAt(
    at,
    suspects.filter(({ edits }) => edits),
  );
  const later = named.findLast(({ to, task }) => task !== undefined || at <= to);
  return running ?? (later && { ...later.credit, link: 'effect' });
}
