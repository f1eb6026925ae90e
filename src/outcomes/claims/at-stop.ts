import type { Draft } from '../../event/record.ts';
import { plain } from '../../event/words.ts';
import { CLAIM_OF_CHECK, type Claim, type ClaimKind } from '../../scan/claims/claim.ts';
import { findClaims } from '../../scan/claims/find.ts';
import { CHECK_KINDS } from '../../scan/runners/runner.ts';
import type { Opinion, Settle } from '../../session/decider.ts';
import { onlyWatches } from '../../session/past.ts';
import { objectToStop } from '../stop.ts';
import { refutes } from '../verdict.ts';
import { History } from './history.ts';
import { judgeCheck } from './judge-check.ts';
import { judgeCommit } from './judge-commit.ts';
import { judgePush } from './judge-push.ts';
import type { Judgement } from './judgement.ts';
import { CHALLENGED } from './prompt.ts';
import type { Scene } from './world.ts';

type Judged = Judgement & { claim: ClaimKind };

const WORDS: Record<ClaimKind, string> = {
  tests_pass: 'the tests pass',
  build_passes: 'the build passes',
  lint_passes: 'lint is clean',
  typecheck_passes: 'the types check',
  committed: 'the work is committed',
  pushed: 'the work is pushed',
};

async function judge(claim: Claim, history: History, scene: Scene): Promise<Judged> {
  const check = CHECK_KINDS.find((kind) => CLAIM_OF_CHECK[kind] === claim.kind);
  const judgeGit = claim.kind === 'committed' ? judgeCommit : judgePush;
  return {
    claim: claim.kind,
    ...(await (check ? judgeCheck(claim, check, history, scene) : judgeGit(claim, history, scene))),
  };
}

const sentence = ({ claim, verdict, finding, notes = [] }: Judged): string =>
  plain([`The claim that ${WORDS[claim]} is ${verdict}.`, finding, ...notes.map(([, note]) => note)].join(' '));

function advice({ claim, command }: Judged): string {
  // Whether to commit or push is the person's to say, so a block never orders it.
  if (command === 'git commit' || command === 'git push') return `If you were asked to, run \`${command}\`.`;
  return command ? `Run \`${command}\`.` : `Run the check that shows that ${WORDS[claim]}.`;
}

function recordOf({ claim, verdict, basis, cause, evidence, commit, notes = [] }: Judged, reply: number): Draft {
  const noted = notes.length ? notes.map(([note]) => note) : undefined;
  return { type: 'claim.judged', fields: { claim, verdict, basis, cause, evidence, commit, notes: noted, reply } };
}

/** Judges the claims of a final message. A reply without one looks at nothing. */
export async function judgeReply(text: string, scene: Scene): Promise<Settle> {
  const { event } = scene;
  const claims = findClaims(text);
  const history = claims.length ? new History(scene) : undefined;
  const judged = history ? await Promise.all(claims.map((claim) => judge(claim, history, scene))) : [];
  const isStrict = judged.some(({ verdict }) => verdict === 'unsupported') && (await history?.changedFiles());
  const blocking = judged.filter(({ verdict }) => verdict === 'contradicted' || (refutes(verdict) && isStrict));
  const told = judged.filter((each) => !blocking.includes(each) && (each.verdict !== 'verified' || each.notes?.length));

  return ({ state, seq }) => {
    const agent = event.agent ?? '';
    const challenged = state.get<ClaimKind[]>(CHALLENGED, agent) ?? [];
    const retracted = challenged.filter((kind) => !claims.some((claim) => claim.kind === kind));
    const reason = [
      'Gatelog checked your final message against what happened in this session.',
      ...blocking.map((each) => `- ${sentence(each)} ${advice(each)}`),
      'Then report what you find. If a claim is not true, or you cannot check it, say so plainly: that ends the turn.',
    ].join('\n');
    const objection = { rule: 'claims', reason, summary: blocking.map(sentence).join(' ') };
    const stop: Opinion = blocking.length ? objectToStop(state, seq, event, objection) : {};
    if (stop.block && !onlyWatches(scene))
      state.set(
        CHALLENGED,
        agent,
        blocking.map(({ claim }) => claim),
      );
    else if (challenged.length) state.delete(CHALLENGED, agent);
    return {
      block: stop.block,
      toPerson: [...told.map((each) => `Gatelog: ${sentence(each)}`), stop.toPerson].filter(Boolean).join('\n'),
      records: [
        ...judged.map((each) => recordOf(each, seq)),
        ...retracted.map((claim) => ({ type: 'claim.retracted', fields: { claim, reply: seq } })),
        ...(stop.records ?? []),
      ],
    };
  };
}
