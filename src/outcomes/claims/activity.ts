import type { Call, Result } from '../../event/call.ts';
import { type Effect, type FileEffect, programOf, type Statement } from '../../event/effect.ts';
import { recognize } from '../../scan/runners/recognize.ts';
import type { Turn } from '../../session/decider.ts';
import type { State, StateReader } from '../../session/state.ts';
import { type CodeFile, codeFile, isInside } from './coverage.ts';
import { gitCommandOf } from './git-calls.ts';
import type { Scene } from './world.ts';

/** The session's last write to a file, kept under the keyed hash of its path. */
export type Write = {
  seq: number;
  code?: CodeFile;
  /** It deleted a file that the session had not written before. */
  deleted: boolean;
  inProject: boolean;
};

/**
 * The time in which a call ran that may have changed files without naming them, or made commits.
 * A change inside one is the session's; any other is someone else's.
 */
export type Span = { from: number; to?: number; seq: number; edits: boolean };

export const WRITES = 'claims.write';
const SPANS = 'claims.span';
const KEPT = 2000;
const MAX_WRITES_A_CALL = 200;
/** File times come from a coarser clock than ours. */
export const CLOCK_SLACK_MS = 10;
/** A call may have waited for the person, who may have edited meanwhile. It ran for its duration, and little more. */
const HOOK_DELAY_MS = 2000;

/** Programs that change files only through a redirection or an option, which the call's effects name. */
const PLAIN = new Set(
  'cd pushd popd pwd ls cat head tail grep egrep rg find wc sort uniq cut tr tee echo printf true false test [ : set export source . sleep wait which diff stat file tree jq date ps kill mkdir curl exit'.split(
    ' ',
  ),
);
const GIT_EDITS = /^(checkout|switch|restore|reset|stash|merge|rebase|pull|apply|am|cherry-pick|revert|clean|rm|mv)$/;

export const isPlain = (statement: Statement): boolean => PLAIN.has(programOf(statement));
export const movesTree = ({ argv }: Statement): boolean => GIT_EDITS.test(gitCommandOf(argv)?.[0] ?? '');

function mayEdit(statement: Statement): boolean {
  if (isPlain(statement)) return false;
  if (gitCommandOf(statement.argv)) return movesTree(statement);
  const fixes = statement.argv.some((arg) => /^(--(fix|write|auto-?correct|update)\b.*|-[uaA]|\w+[:-]fix)$/.test(arg));
  return fixes || !recognize(statement.argv)?.kinds.length;
}

export function isWrite(effect: Effect): effect is Effect & FileEffect {
  if (effect.remote || (effect.kind !== 'write' && effect.kind !== 'delete')) return false;
  return (
    !effect.unresolved &&
    effect.change !== 'permissions' &&
    effect.change !== 'create' &&
    !effect.path.startsWith('/dev/')
  );
}

function spanOf(call: Call, { analysis }: Scene): Pick<Span, 'edits'> | undefined {
  if (call.class === 'mcp')
    return analysis.tags?.some((tag) => tag === 'reads' || tag === 'harmless') ? undefined : { edits: true };
  const edits = analysis.statements.some(mayEdit);
  return edits || analysis.statements.some(({ argv }) => gitCommandOf(argv)?.[0] === 'commit') ? { edits } : undefined;
}

/** When a call that ended at `to` began to run. */
export const startOf = ({ durationMs }: Result, requested: number | undefined, to: number): number =>
  Math.max(requested ?? to - (durationMs ?? 0), to - (durationMs ?? to) - HOOK_DELAY_MS);

const spanKey = (call: Call, { digest }: Scene): string => call.id ?? digest(JSON.stringify(call.request));

function trim(state: State, seq: number): void {
  if (seq % 97 === 0) for (const kind of [WRITES, SPANS]) state.keepNewest(kind, KEPT);
}

export function noteStart(call: Call, scene: Scene): ((turn: Turn) => undefined) | undefined {
  const span = spanOf(call, scene);
  const from = scene.world.now();
  return span && (({ state, seq }) => void state.set(SPANS, spanKey(call, scene), { ...span, from, seq }));
}

/** Remembers what a finished call wrote, and when it ran. It looks at nothing, since every call passes here. */
export function noteEnd(call: Call, result: Result, scene: Scene): (turn: Turn) => void {
  const { analysis, world, place, digest } = scene;
  const byTool = call.action.kind === 'files';
  const effects = byTool && result.outcome !== 'completed' ? [] : analysis.effects.filter(isWrite);
  const writes = effects.slice(0, MAX_WRITES_A_CALL).map(({ path, kind }) => {
    const inProject = isInside(path, place.root) || world.rootOf(path) !== undefined;
    return { id: digest(path), write: { code: codeFile(path, byTool, scene), deleted: kind === 'delete', inProject } };
  });
  const span = spanOf(call, scene);
  const to = world.now();
  return ({ state, seq }) => {
    for (const { id, write } of writes)
      state.set(WRITES, id, { ...write, deleted: write.deleted && !state.get(WRITES, id), seq });
    if (span) {
      const key = spanKey(call, scene);
      const from = startOf(result, state.get<Span>(SPANS, key)?.from, to);
      state.set(SPANS, key, { ...span, from, to, seq });
    }
    if (span || writes.length) trim(state, seq);
  };
}

export const spansOf = (state: StateReader): Span[] =>
  state.list<Span>(SPANS).flatMap(([, span]) => (span.to === undefined ? [] : span));

export const isWithin = (time: number, { from, to = from }: Span): boolean =>
  time >= from - CLOCK_SLACK_MS && time <= to + 1;
