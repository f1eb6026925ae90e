import type { EventOf } from '../../event/event.ts';
import { plain } from '../../event/words.ts';
import { admitsFailure } from '../../scan/claims/admission.ts';
import type { Kept, Opinion, Settle, Situation } from '../../session/decider.ts';
import { objectToStop } from '../stop.ts';
import { refutes } from '../verdict.ts';
import { meansAt } from './credentials.ts';
import { type Expectation, missingOf } from './expectation.ts';
import { dueOf, type Judgement, judge } from './judge.ts';
import { judged } from './steps.ts';
import { heldOperation, WATCHED, watchedOperations } from './watched.ts';

/** With one last look, this stays inside the relay's 40 seconds for a stop. */
const WAIT_MS = 20_000;
const MAX_AT_ONCE = 25;

interface Checked extends Judgement {
  id: string;
  expectation: Expectation;
}

const sentence = ({ id, expectation, verdict, finding }: Checked): string =>
  plain(`Operation ${id} (${expectation.contract.name}) is ${verdict}. ${finding}`);

function advice({ id, expectation }: Checked): string {
  const missing = missingOf(expectation).map((name) => ` ${name}=VALUE`);
  return `${missing.length ? 'Run' : 'If you can put it right, do so, and run'} \`gatelog outcome verify ${id}${missing.join('')}\`.`;
}

const reasonOf = (refuted: Checked[]): string =>
  [
    'Gatelog read back the operations of this session.',
    ...refuted.map((each) => `- ${sentence(each)} ${advice(each)}`),
    'Then report the verdict. If the outcome was not reached, say so plainly: that ends the turn.',
  ].join('\n');

/** Verifies what the session opened. An operation turns a stop back once; after that, the person is told. */
export async function verifyAtStop(
  event: EventOf<'reply.finished'>,
  situation: Situation,
  { db, home, team }: Kept,
): Promise<Settle> {
  const watched = watchedOperations(db, situation.state);
  const open = watched.flatMap(({ id, expectation, due }) =>
    expectation ? { id, expectation, due: dueOf(expectation, due) } : [],
  );
  const means = meansAt(home, situation.policy, team);
  const checked = await Promise.all(
    open.slice(0, MAX_AT_ONCE).map(async ({ id, expectation, due }): Promise<Checked> => {
      // Waiting is worth the person's time only if it ends in an answer.
      const waitMs = due - Date.now() <= WAIT_MS ? WAIT_MS : 0;
      return { id, expectation, ...(await judge(expectation, means, { due, waitMs, operation: id })) };
    }),
  );

  // Turning back a reply that tells of the failure would tell the agent nothing.
  const isAdmitted = checked.some(({ verdict }) => refutes(verdict)) && admitsFailure(event.text);

  return ({ state, seq }) => {
    const current = checked.filter(({ id }) => heldOperation(db, id)[0]?.expectation);
    const isNews = ({ id, verdict }: Checked): boolean => refutes(verdict) && state.get(WATCHED, id) === false;
    const refuted = isAdmitted ? [] : current.filter(isNews);
    const objection = { rule: 'operations', reason: reasonOf(refuted), summary: refuted.map(sentence).join(' ') };
    const stop: Opinion = refuted.length ? objectToStop(state, seq, event, objection) : {};
    for (const { id, expectation } of watched) if (!expectation) state.delete(WATCHED, id);
    for (const each of current) {
      const mayYetAnswer =
        each.verdict === 'pending' || (each.verdict === 'unverifiable' && Date.now() < (each.due ?? 0));
      if (stop.block && refuted.includes(each)) state.set(WATCHED, each.id, true);
      // Written again, so that the operations that found no room this time come first the next.
      else if (mayYetAnswer) state.set(WATCHED, each.id, state.get<boolean>(WATCHED, each.id) ?? false);
      else state.delete(WATCHED, each.id);
    }
    const isTurnedBack = (each: Checked): boolean => refuted.includes(each) && situation.policy.preset !== 'observe';
    const told = current
      .filter((each) => each.verdict !== 'verified' && !isTurnedBack(each))
      .map((each) => `Gatelog: ${sentence(each)}`);
    const unchecked = open.length > MAX_AT_ONCE && 'Gatelog: More operations are open. Run `gatelog outcome verify`.';
    return {
      block: stop.block,
      toPerson: [...told, unchecked, stop.toPerson].filter(Boolean).join('\n'),
      records: [...current.map((each) => judged(each.id, each.expectation, each, 'stop')), ...(stop.records ?? [])],
    };
  };
}
