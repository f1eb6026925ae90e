import type { Call } from '../event/call.ts';
import type { Crossing } from '../event/decision.ts';
import type { Json } from '../event/json.ts';
import { recogniser } from '../scan/secrets/fingerprint.ts';
import { forEachSlice, textsOf } from '../scan/slices.ts';
import type { Settle, Situation } from '../session/decider.ts';
import { ifPossible } from '../system/attempt.ts';
import { readSmallFile } from '../system/files.ts';
import { keepOutOfDetails } from './discretion.ts';
import { hostileSince, judgeFlow } from './judge-flow.ts';
import { type KnownSecret, knownSecrets } from './known-secrets.ts';
import type { Outbound } from './outbound.ts';
import { outboundOfEffects } from './outbound-command.ts';
import { outboundOfTool } from './outbound-tool.ts';
import { crossingOf, HOSTILE_SESSION } from './rules.ts';
import { readTaint, type Taint } from './taint.ts';

const MAX_UPLOADS = 20;

export async function outboundOf(situation: Situation, call: Call): Promise<Outbound[]> {
  return call.action.kind === 'tool' ? outboundOfTool(situation, call) : outboundOfEffects(situation, call);
}

/** Gives a function that finds the session's secrets in a value. A text that several sends share is searched once. */
function secretFinder({ state, digest }: Situation): ((value: Json) => Promise<KnownSecret[]>) | undefined {
  const known = knownSecrets(state);
  if (known.length === 0) return undefined;
  const recognise = recogniser(known, digest);
  const searched = new Map<string, Set<KnownSecret>>();
  return async (value) => {
    const found = new Set<KnownSecret>();
    await forEachSlice(textsOf(value), ({ text }) => {
      const held = searched.get(text) ?? recognise(text);
      searched.set(text, held);
      for (const secret of held) found.add(secret);
    });
    return [...found];
  };
}

const uploadsOf = ({ files = [] }: Outbound): string[] =>
  files.slice(0, MAX_UPLOADS).flatMap((path) => ifPossible(() => readSmallFile(path))?.toString() ?? []);

/** Discarding local work is the guard's to judge, and local work goes on. */
function irreversibleCrossings({ analysis }: Situation, call: Call, { hostile }: Taint): Crossing[] {
  const irreversible =
    call.action.kind === 'tool'
      ? analysis.tags?.includes('irreversible')
      : analysis.effects.some(
          (effect) =>
            effect.kind === 'destroy' ||
            (effect.kind === 'discard' && effect.what === 'remote-branch' && !effect.lease),
        );
  return hostile && irreversible
    ? [crossingOf(HOSTILE_SESSION, `${hostileSince(hostile)} This call cannot be undone.`)]
    : [];
}

const distinct = (crossings: Crossing[]): Crossing[] => [
  ...new Map(crossings.map((each) => [`${each.rule} ${each.reason} ${each.effect}`, each])).values(),
];

/** Enforcement: what a call would send, and where, against what the session has seen. */
export async function onRequest(situation: Situation, call: Call): Promise<Settle | undefined> {
  if (call.action.kind === 'files') return undefined;
  const findSecrets = secretFinder(situation);
  const exposed = Object.keys(readTaint(situation.state)).length > 0;
  if (!exposed && !findSecrets) return undefined;

  const sends: [Outbound, KnownSecret[]][] = [];
  for (const outbound of await outboundOf(situation, call)) {
    sends.push([
      outbound,
      (await findSecrets?.([outbound.payload, situation.past === undefined ? uploadsOf(outbound) : []])) ?? [],
    ]);
  }
  const discretion = findSecrets && (await keepOutOfDetails(situation, call, findSecrets));

  return ({ state }) => {
    const taint = readTaint(state);
    const all = sends.flatMap(([outbound, secrets]) => judgeFlow(state, taint, outbound, secrets, situation.digest));
    return { ...discretion, crossings: distinct([...all, ...irreversibleCrossings(situation, call, taint)]) };
  };
}
