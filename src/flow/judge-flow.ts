import type { Crossing } from '../event/decision.ts';
import { clip, plain } from '../event/words.ts';
import type { Destination } from '../scan/destinations.ts';
import type { Digest } from '../scan/secrets/fingerprint.ts';
import type { StateReader } from '../session/state.ts';
import { idOf, isOwnService, type KnownSecret } from './known-secrets.ts';
import { keyOf, type Standing, standingOf } from './names.ts';
import { carriesData, type Outbound } from './outbound.ts';
import { isOwnRemote } from './remotes.ts';
import {
  crossingOf,
  HOSTILE_SESSION,
  NEW_DESTINATION,
  SECRET_OUT,
  SECRET_USE,
  UNTRUSTED_DESTINATION,
} from './rules.ts';
import { describeSource, type Source } from './source.ts';
import type { Taint } from './taint.ts';

/** One destination of a call, with all that the session knows of it. */
interface Flow extends Standing {
  outbound: Outbound;
  /** Absent where the call does not show it. */
  destination?: Destination;
  own: boolean;
  /** How a reason names it. */
  where: string;
  /** Names it in an effect. An unknown destination has none, so a yes to it answers nothing later. */
  key?: string;
}

function flowsOf(state: StateReader, outbound: Outbound, digest: Digest): Flow[] {
  if (outbound.destinations.length === 0) {
    return [
      {
        outbound,
        own: false,
        person: false,
        project: false,
        used: false,
        visited: false,
        where: 'a place that it does not show',
      },
    ];
  }
  return outbound.destinations.map((destination) => ({
    ...standingOf(state, destination, digest),
    outbound,
    destination,
    own: isOwnRemote(state, destination, digest),
    where: plain(clip(destination.name, 100)),
    key: keyOf(destination),
  }));
}

function whoNamed({ destination, own, person, untrusted, project }: Flow): string {
  if (!destination || destination.kind === 'tool') return '';
  if (person) return ' The person named that destination.';
  if (own) return '';
  if (untrusted === 'full') return ' Untrusted content named too many destinations to rule that one out.';
  if (untrusted) return ` That destination came from ${describeSource(untrusted)}, not from the person.`;
  return project ? ' That destination came from the project.' : ' The person has not named that destination.';
}

function secretCrossing(flow: Flow, secret: KnownSecret, digest: Digest): Crossing | undefined {
  const { destination, outbound, key } = flow;
  // A signed link is followed with the token that it came with.
  if (destination && secret.link === digest(`service ${destination.host ?? destination.name}`)) return undefined;
  const ownService = destination && isOwnService(secret, destination, digest);
  const from = `a secret (${secret.kind}) from ${describeSource(secret.source)}`;
  const reason = `This call would send ${from} to ${flow.where}${ownService ? ', its own service.' : `.${whoNamed(flow)}`}`;
  // A destination in a variable may well be the secret's own service, and only the person can tell.
  const deposit = outbound.deposits && (flow.own || !outbound.chosen);
  const mayBeMeant =
    ownService || flow.person || deposit || outbound.unsure || (!destination && outbound.act !== 'push');
  return mayBeMeant ? crossingOf(SECRET_USE, reason, key && `${idOf(secret)} ${key}`) : crossingOf(SECRET_OUT, reason);
}

export const hostileSince = (source: Source): string =>
  `The session read injected instructions from ${describeSource(source)}.`;

function hostileCrossing(flow: Flow, { hostile }: Taint): Crossing | undefined {
  const { outbound, own, person, visited, key } = flow;
  if (!hostile || outbound.act === 'query') return undefined;
  if (outbound.act === 'push' ? own : outbound.act === 'link' && (own || person || visited)) return undefined;
  const doing = { link: 'fetch from', install: 'install a package through', data: 'send data to', push: 'push to' }[
    outbound.act
  ];
  const reason = `${hostileSince(hostile)} This call would ${doing} ${flow.where}.${outbound.chosen ? whoNamed(flow) : ''}`;
  // A yes holds until the next finding, and for one package at a time.
  const effect = outbound.act === 'install' ? undefined : key && `${hostile.seq} ${outbound.act} ${own ? 'own' : key}`;
  return crossingOf(HOSTILE_SESSION, reason, effect);
}

function destinationCrossing(flow: Flow, { untrusted, credentials }: Taint): Crossing | undefined {
  const { outbound, own, person, used, key } = flow;
  if (!carriesData(outbound) || own || person || used) return undefined;
  const sending = `This call would send data to ${flow.where}.${whoNamed(flow)}`;
  if (flow.untrusted && outbound.chosen) return crossingOf(UNTRUSTED_DESTINATION, sending, key);
  if (!untrusted || !credentials) return undefined;
  const seen = `untrusted content from ${describeSource(untrusted)} and credentials from ${describeSource(credentials)}`;
  return crossingOf(NEW_DESTINATION, `${sending} The session has seen ${seen}.`, key);
}

/** The rules that one outbound part of a call crosses, given the secrets that it holds. */
export function judgeFlow(
  state: StateReader,
  taint: Taint,
  outbound: Outbound,
  secrets: KnownSecret[],
  digest: Digest,
): Crossing[] {
  return flowsOf(state, outbound, digest)
    .flatMap((flow) => [
      ...secrets.map((secret) => secretCrossing(flow, secret, digest)),
      destinationCrossing(flow, taint),
      hostileCrossing(flow, taint),
    ])
    .filter((crossing) => crossing !== undefined);
}
