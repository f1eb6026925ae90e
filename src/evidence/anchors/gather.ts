import { GatelogError } from '../../event/error.ts';
import { count } from '../../event/words.ts';
import { canonical } from '../../proof/canonical.ts';
import { type Checkpoint, parseCheckpoint } from '../../proof/checkpoint.ts';
import { policiesHere } from '../../session/here.ts';
import type { Home } from '../../system/home.ts';
import { sendings } from './anchor.ts';
import { configuredIn, type Destination, fetchAnchors, nameOf } from './destination.ts';

export interface Gathered {
  anchors: Checkpoint[];
  /** What the person should know of the destinations. */
  notes: string[];
}

/** The last checkpoint of this log that arrived at each destination. */
export const sentAnchors = (home: Home, origin: string): Checkpoint[] =>
  sendings(home)
    .flatMap(({ note }) => (note ? parseCheckpoint(note) : []))
    .filter((sent) => sent.origin === origin);

/** A file may serve several logs. One with nothing of this log is given as it is, and so fails. */
function ofLog(all: Checkpoint[], origin: string, from: Destination): Gathered {
  const own = all.filter((each) => each.origin === origin);
  if (own.length === all.length) return { anchors: all, notes: [] };
  const others = `${nameOf(from)} holds ${count(all.length - own.length, 'checkpoint')} of other logs, which this one says nothing of.`;
  return { anchors: own.length > 0 ? own : all, notes: [others] };
}

const merged = (parts: Gathered[]): Gathered => ({
  anchors: parts.flatMap(({ anchors }) => anchors),
  notes: parts.flatMap(({ notes }) => notes),
});

/** From destinations that the person named: each must be readable. */
export async function givenAnchors(destinations: Destination[], origin: string): Promise<Gathered> {
  return merged(
    await Promise.all(destinations.map(async (from) => ofLog(await fetchAnchors(from, origin), origin, from))),
  );
}

async function ifReachable(from: Destination, origin: string): Promise<Gathered> {
  try {
    const { anchors, notes } = await givenAnchors([from], origin);
    return { anchors: anchors.filter((each) => each.origin === origin), notes };
  } catch (error) {
    if (!(error instanceof GatelogError)) throw error;
    return { anchors: [], notes: [`The anchors in ${nameOf(from)} were not checked. ${error.message}`] };
  }
}

/** From where the policy sends anchors and where earlier ones went. One that is out of reach is told of. */
export async function knownAnchors(home: Home, origin: string): Promise<Gathered> {
  const used = sendings(home).flatMap(({ to, note }) => (note?.startsWith(`${origin}\n`) ? to : []));
  const configured = configuredIn((await policiesHere(home)).policy, process.cwd());
  const distinct = new Map([...configured, ...used].map((to) => [canonical(to), to]));
  return merged(await Promise.all([...distinct.values()].map((from) => ifReachable(from, origin))));
}
