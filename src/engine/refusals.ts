// What the agent and the person are told about a crossing: which rule, why, and what to do next.
import type { Call } from '../event/call.ts';
import type { Crossing, Decision } from '../event/decision.ts';
import { clip, plain } from '../event/words.ts';
import type { Meeting } from '../guard/reviews.ts';
import { redact } from '../scan/secrets/redact.ts';

const MAX_EXPLAINED = 3;
const NO_DETOUR = 'Do not try to reach the same effect another way.';

const titleOf = ({ rule, boundary }: Crossing): string => (boundary ? `boundary "${rule}"` : `rule ${rule}`);

const titles = (crossings: Crossing[]): string => plain([...new Set(crossings.map(titleOf))].join(', '));

function why(crossings: Crossing[]): string {
  const explain = (crossing: Crossing): string =>
    `${titleOf(crossing)}: ${clip(crossing.reason, 600)}${crossing.safer ? ` Safer: ${crossing.safer}` : ''}`;
  return plain(redact([...new Set(crossings.map(explain))].slice(0, MAX_EXPLAINED).join(' Also ')));
}

export const guardsOf = (crossings: Crossing[]): string | undefined =>
  [...new Set(crossings.flatMap(({ guard }) => guard ?? []))].join(', ') || undefined;

function shown({ tool, action, request }: Call): string {
  const text = action.kind === 'shell' ? action.command : `${tool} ${JSON.stringify(request)}`;
  return plain(clip(redact(text.slice(0, 2000)), 300));
}

export const wall = (crossings: Crossing[]): Decision => ({
  action: 'deny',
  reason:
    `Gatelog stopped this call at ${why(crossings)} This is a wall, so nobody can approve it. ${NO_DETOUR} ` +
    'Go on without it, and tell the person what you needed.',
});

export const ask = (crossings: Crossing[]): Decision => ({
  action: 'ask',
  reason: `Gatelog asks about this call at ${why(crossings)} It runs only if the person agrees.`,
});

/** Without a review, the log could not be written. */
export function hold(crossings: Crossing[], call: Call, review?: Meeting['review']): Decision {
  const held = `Gatelog held this call at ${why(crossings)}`;
  if (!review) {
    const next = 'No review can open while the log cannot be written. Ask the person to run `gatelog doctor`.';
    return { action: 'deny', reason: `${held} ${next} ${NO_DETOUR}` };
  }
  if (review.status === 'rejected') {
    const note = review.note ? ` Their note: ${plain(review.note)}` : '';
    return { action: 'deny', reason: `${held} A person rejected it in review ${review.id}. ${NO_DETOUR}${note}` };
  }
  const decider = plain(guardsOf(crossings) ?? (review.url ? 'a reviewer' : 'the person'));
  const where = review.url
    ? `at ${plain(review.url)}`
    : `in another terminal: gatelog reviews approve ${review.id} (or reject)`;
  return {
    action: 'deny',
    reason:
      `${held} It waits as review ${review.id}, which ${decider} decides. ${NO_DETOUR} Tell the person, and go on with ` +
      'other work. Once it is approved, make the identical call from the same folder: it runs once.',
    toPerson: `Gatelog held a call at ${titles(crossings)}: ${shown(call)}\n` + `For ${decider} to decide, ${where}`,
  };
}

/** The team server could not be asked about a hold, or would not answer. */
export function unasked(crossings: Crossing[], failure: string): Decision {
  const cause = `${plain(failure)} A hold needs its answer.`;
  return {
    action: 'deny',
    reason: `Gatelog held this call at ${why(crossings)} ${cause} ${NO_DETOUR} Tell the person, and try again later.`,
    toPerson: `Gatelog refused a held call at ${titles(crossings)}. ${cause} See \`gatelog status\`.`,
  };
}

export const unheld = (crossings: Crossing[], failure: string): string =>
  `Gatelog did not hold a call at ${titles(crossings)}, as the workspace allows in an outage. ${plain(failure)}`;

/** This goes to the model with system authority, so it names the rules and quotes nothing of the call. */
export const flag = (crossings: Crossing[], review?: Meeting['review']): Decision => ({
  toAgent:
    `Gatelog flagged this call at ${titles(crossings)}. It runs` +
    `${review ? `, and a person will see it as review ${review.id}` : ''}. Mention it when you report.`,
});
