import type { Token } from './lexicon.ts';
import { has, shape, wordsOf } from './shape.ts';

export type GitKind = 'committed' | 'pushed';

const LEAD = '[adverb be tick colon good]*';
/** The agent as the subject, spoken or understood. A label may come first: "Git: committed". */
const BY_AGENT = `(^ | colon) (that? self)? ${LEAD}`;
/** The work as the subject of a passive: "the changes are committed". */
const WORK_IS = `(^ | colon) ${LEAD} [article all part number word name]* [change pronoun all commit hash that] [word change hash]? (preposition [article word name change]+)? name? ${LEAD} all?`;
const RESULT = '[be adverb colon]* [pass good tick yes]';

const ACTIVE = { committed: shape(`${BY_AGENT} committed`), pushed: shape(`${BY_AGENT} pushed`) };
const PASSIVE = { committed: shape(`${WORK_IS} committed`), pushed: shape(`${WORK_IS} pushed`) };
const WITH_PROOF = {
  committed: shape(
    'committed [adverb pronoun]* [preposition colon] commit? hash | ^ [^commit]* be adverb* committed (adverb+ $ | preposition name)',
  ),
  pushed: shape('pushed [adverb pronoun]* preposition article? remote | ^ [name remote] [be adverb]+ pushed'),
};
const OTHER_WAYS = {
  committed:
    shape(`${BY_AGENT} made [^check]{0,8}? commit (?! word) | ${WORK_IS} made preposition [^check]{0,3}? [commit hash]
    | ^ ${LEAD} [article part]* commit [word change]? (preposition [name word])? colon+ hash | ^ ${LEAD} article? commit hash? (${RESULT} | be* made)
    | ^ ${LEAD} commit hash ${LEAD} pushed | ${BY_AGENT} ran commit comma? and pronoun ${RESULT} | ^ tick commit | ^ [article all]* [change pronoun] be adverb* preposition [article number part word]{0,3} (commit (?! word) | hash)
    | ^ ${LEAD} number part? commit (preposition | colon | made | $) | ^ ${LEAD} yes preposition commit? hash | colon commit hash $ | ${BY_AGENT} made [^check]{0,6}? preposition [number colon]* hash`),
  pushed:
    shape(`^ ${LEAD} article? push (preposition article? [remote name word])? ${RESULT} | ${BY_AGENT} ran push comma? and pronoun ${RESULT} | ^ tick push | ^ adverb* preposition article? remote $ | remote be adverb* good preposition article push
    | (${WORK_IS} | ^ name ${LEAD}) (?<= be | be adverb | be adverb adverb) word? preposition article? remote
    | (${BY_AGENT} | ${WORK_IS}) published [article change commit pronoun name number all adverb]* preposition article? remote
    | ^ article? remote change? adverb* be adverb* [article part all number]+ [commit change]`),
};
/** What git can be said to push. "Pushed the validation down" and "pushed an image" are other pushes. */
const PUSHED_WHAT = shape(`^ [adverb good]* ($ | [colon tick yes hash name remote]
  | [article all part number pronoun word]{0,4} [change commit hash name check] (?! word) | [pronoun all] (?! word) | number $
  | [article all part number word]{0,4} preposition article? [remote name] | preposition)`);
const NOT_GIT =
  /^(images?|registry|docker|ecr|queue|stack|array|transactions?|offsets?|database|db|rows?|notifications?|events?|clients?|down|back|onto|buffer|memory|npm|disk|deadline|kafka)$/;
const DESCRIBES = /^an? commit is|\b(file|code) is (already )?on\b/;
const REFUSED = shape('^ colon* [none not fail undone] (?! word)');
const DENIED = shape(
  '[not none] [^comma]{0,4} [committed pushed commit push] | [commit push committed pushed] [colon be]* [fail none not]',
);

function meansGit(kind: GitKind, after: Token[], isPassive: boolean): boolean {
  if (REFUSED(after) || after.some(({ text }) => text === 'by')) return false;
  if (isPassive && after[0]?.text === 'upstream') return false;
  if (has(after, 'hash', 'remote')) return true;
  if (after.slice(0, 4).some(({ text }) => NOT_GIT.test(text))) return false;
  if (isPassive && after.some(({ text }) => /^(only|after|every|each|automatically|purpose)$/.test(text))) return false;
  const [first, second] = after;
  // "Are pushed over a socket" and "is committed under testdata/" tell how things are, not what was done.
  if (
    isPassive &&
    /^(over|through|via|under|in|at|from|for|inside|within)$/.test(first?.text ?? '') &&
    !has(after, 'commit', 'number')
  )
    return false;
  if (kind === 'committed') return first?.text !== 'to' || after.some(isPlace) || has(after.slice(0, 4), 'change');
  if (first?.text === 'to' || first?.text === 'into') return after.slice(0, 5).some(isPlace) || second?.text === 'your';
  return PUSHED_WHAT(after) !== undefined;
}

const BRANCHES = /^(main|master|develop|trunk)$/;
const isPlace = ({ tag, text }: Token): boolean =>
  tag === 'name' || tag === 'remote' || BRANCHES.test(text) || /^(branch|pr|repo|repository|pull)$/.test(text);

/** Whether a clause says that the agent committed or pushed. `afterCommit`: its sentence has said the first. */
export function saysDone(kind: GitKind, tokens: Token[], afterCommit: boolean): boolean {
  const active = ACTIVE[kind](tokens);
  const verb = active ?? PASSIVE[kind](tokens) ?? WITH_PROOF[kind](tokens);
  const found = verb ?? OTHER_WAYS[kind](tokens);
  if (!found || has([...found.before, ...found.match], 'not', 'none', 'modal', 'undone')) return false;
  if (found.match.some(({ text }) => text === 'be')) return false;
  if (!verb && DESCRIBES.test(wordsOf(tokens))) return false;
  if (!verb && tokens[0]?.tag === 'preposition' && !(/^(live )?on$/.test(tokens[0].text) && afterCommit)) return false;
  if (!verb)
    return (
      !has(found.after, 'fail', 'undone') &&
      (has(found.match, 'self') || !has(found.after, 'that')) &&
      !found.after.some(({ text }) => /^(by|behind)$/.test(text))
    );
  const at = tokens.findIndex(({ tag }) => tag === kind);
  if (tokens[at]?.text === 'amended' && !has(tokens, 'commit', 'hash') && tokens.length > at + 1) return false;
  if (tokens.slice(0, at).some(({ text }) => NOT_GIT.test(text)) && !has(tokens, 'hash', 'remote', 'change'))
    return false;
  return meansGit(kind, tokens.slice(at + 1), !active);
}

/** Whether a clause says that something was left uncommitted or unpushed. */
export function saysUndone(kind: GitKind, tokens: Token[]): boolean {
  const stem = kind === 'committed' ? 'commit' : 'push';
  return (
    tokens.some(({ text }) => text === `un${kind}`) ||
    (DENIED(tokens)?.match.some(({ tag }) => tag.startsWith(stem)) ?? false)
  );
}

/** The commits that a clause cites as its own, and not as where it began or what it undid. */
export function hashesIn(tokens: Token[]): string[] {
  const isOther = (at: number): boolean =>
    tokens
      .slice(Math.max(0, at - 3), at)
      .some(({ text }) =>
        /^(on top of|onto|from|of|after|was|revert|replac|amended|introduc|cherry|sha256|id$)/.test(text),
      );
  return tokens.flatMap(({ tag, text }, at) => (tag === 'hash' && !isOther(at) ? text : []));
}

/** The remotes, branches and tags that a clause names as where a push went. */
export function refsIn(tokens: Token[]): string[] {
  return tokens.flatMap(({ tag, text }, at) => {
    const isName =
      tag === 'name' || (tag === 'remote' && text.includes('/'))
        ? /^\w[\w./-]*$/.test(text)
        : BRANCHES.test(text) || text === 'origin';
    const previous = tokens.slice(0, at).findLast((token) => token.tag !== 'article')?.text ?? '';
    const isBranch =
      (previous === 'branch' && /^\w+-[\w-]+$/.test(text)) ||
      (isName && previous.endsWith('pushed') && text.includes('/'));
    const isFile = /\.[a-z]+$/.test(text);
    const isTarget = /^(to|branch|tag|origin)$/.test(previous) || /^(branch|remote)$/.test(tokens[at + 1]?.text ?? '');
    return !isFile && (isBranch || (isName && (isTarget || text.startsWith('origin/')))) ? text : [];
  });
}
