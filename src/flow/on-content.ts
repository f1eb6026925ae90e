import type { Call } from '../event/call.ts';
import type { Json } from '../event/json.ts';
import { textsOf } from '../scan/slices.ts';
import type { Settle, Situation } from '../session/decider.ts';
import { onlyWatches } from '../session/past.ts';
import { statIfThere } from '../system/files.ts';
import { absorb } from './absorb.ts';
import { type Alarm, soundAlarm } from './alarm.ts';
import { type Examined, examine, type Passage } from './examine.ts';
import { wasWrittenBy } from './files.ts';
import { isVouchedFor, originOf, readsOf, sendsOf } from './origin.ts';
import { INJECTION, isOn } from './rules.ts';
import { isMostlyOwn, type SourceOrigin, toolLabel } from './source.ts';
import { clearedPassages } from './taint.ts';

/** Something that came back to the agent: a call's output, or a task's notification. */
export interface Content {
  output: Json;
  call?: Call;
  replaceable: boolean;
  /** Honest content of this kind gives the agent orders too, so a passage in it makes no session hostile. */
  instructs?: boolean;
}

/** The host's own tools repeat their input in their output, and that is the agent speaking, not the world. */
function* outputOf({ output, call }: Content): Generator<[string, string?]> {
  const echoes = call?.action.kind === 'tool' && call.class !== 'mcp';
  const given = new Set(echoes ? [...textsOf(call.input)].map(([text]) => text) : []);
  for (const part of textsOf(output)) if (!given.has(part[0])) yield part;
}

/** Drops the passages of trusted files and those that a person has cleared, and picks out those that the project does not own. */
async function weigh(
  situation: Situation,
  { call, instructs }: Content,
  origin: SourceOrigin,
  examined: Examined,
): Promise<{ flagged: Passage[]; hostile: Passage[] }> {
  const cleared = examined.passages.length ? clearedPassages(situation.state) : [];
  const passages = examined.passages.filter(({ hash }) => !cleared.includes(hash));
  const local = origin === 'project' || isMostlyOwn(origin);
  if (passages.length === 0 || !local) return { flagged: passages, hostile: instructs ? [] : passages };
  const { provenanceOf } = await import('./provenance.ts');
  const provenance = await provenanceOf(situation, passages, call);
  return {
    flagged: passages.filter((_, index) => provenance[index] !== 'trusted'),
    hostile: passages.filter((_, index) => provenance[index] === 'unknown'),
  };
}

function isPristine(situation: Situation, call?: Call): boolean {
  const reads = call?.action.kind === 'files' ? readsOf(situation.analysis) : [];
  const untouched = (path: string): boolean =>
    !wasWrittenBy(situation, 'agent', path) &&
    !wasWrittenBy(situation, 'command', path) &&
    (situation.past !== undefined || !!statIfThere(path)?.isFile());
  return reads.length > 0 && reads.every(untouched);
}

function withholding(situation: Situation, { replaceable }: Content): Alarm['withhold'] {
  const { policy } = situation;
  if (onlyWatches(situation) || !(policy.withhold ?? policy.preset === 'strict')) return 'no';
  return replaceable ? 'yes' : 'unable';
}

/** Detection: scans what came back, and remembers its secrets, its destinations and whether it was hostile. */
export async function onContent(situation: Situation, content: Content): Promise<Settle> {
  const { policy, digest, analysis } = situation;
  const { call } = content;
  const from = call ? originOf(situation, call) : 'task';
  const detects = isOn(policy, INJECTION.id) && !(call && isVouchedFor(situation, call));
  const counts = detects ? (rule: string): boolean => isOn(policy, rule) : undefined;
  const hosts = from === 'network' ? sendsOf(analysis).flatMap(({ host }) => host ?? []) : [];
  const first = await examine(outputOf(content), { origin: from, digest, counts, hosts });
  const { flagged, hostile } = await weigh(situation, content, from, first);

  // Local content that holds a planted passage is no longer the project's word.
  const origin = from !== 'project' || flagged.length === 0 ? from : hostile.length ? 'local' : 'tracked';
  const examined =
    origin === from ? first : { ...first, names: (await examine(outputOf(content), { origin, digest })).names };
  const pristine = origin === 'project' && examined.names.length > 0 && isPristine(situation, call);
  const rules = [...new Set(flagged.map(({ rule }) => rule))].sort();

  return ({ state, seq }) => {
    const source = { origin, seq, tool: call && toolLabel(call.tool) } as const;
    const mark = hostile.length ? { ...source, rules, passages: hostile.map(({ hash }) => hash) } : undefined;
    const memory = absorb(state, examined, { source, pristine, flagged: flagged.length > 0, hostile: mark });
    if (flagged.length === 0) return memory;
    const withhold = withholding(situation, content);
    const alarm = soundAlarm({ source, rules, passages: flagged.length, hostile: mark !== undefined, withhold });
    const toPerson = [alarm.toPerson, memory.toPerson].filter(Boolean).join('\n') || undefined;
    return { ...alarm, toPerson, records: [...(alarm.records ?? []), ...(memory.records ?? [])] };
  };
}
