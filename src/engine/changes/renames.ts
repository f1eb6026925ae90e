import { CLOCK_SLACK_MS } from '../../outcomes/claims/activity.ts';
import type { Situation } from '../../session/decider.ts';
import type { StateReader } from '../../session/state.ts';
import type { Sighting } from './book.ts';
import { knownFile } from './known.ts';

/** Pairs each file that went with a new one of the same content. A move keeps a file's times, so both take the later. */
export function withRenames<Seen extends Sighting>(
  sightings: Seen[],
  state: StateReader,
  digest: Situation['digest'],
): Seen[] {
  const heldBefore = ({ key, was }: Sighting): string | undefined => {
    const known = knownFile(state, key);
    return known ? known.content : (was && digest(was)) || undefined;
  };
  const gone = new Map<string | undefined, Seen[]>();
  for (const each of sightings.filter(({ id }) => id === undefined).reverse()) {
    const content = heldBefore(each);
    if (content && !gone.get(content)?.push(each)) gone.set(content, [each]);
  }
  const paired = new Map<Seen, Seen>();
  for (const to of gone.size > 0 ? sightings : []) {
    const from = to.id !== undefined && !heldBefore(to) ? gone.get(digest(to.id))?.pop() : undefined;
    if (!from) continue;
    const when = to.at >= from.at - CLOCK_SLACK_MS ? { at: to.at, exact: true } : { at: from.at, exact: false };
    paired.set(from, { ...from, ...when, renamed: { to: to.path } });
    paired.set(to, { ...to, ...when, renamed: { from: from.path } });
  }
  return sightings.map((each) => paired.get(each) ?? each);
}
