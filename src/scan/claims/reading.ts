import type { CheckKind } from '../runners/runner.ts';
import { kindsIn, type Predication, predicationOf } from './check-clause.ts';
import { CLAIM_OF_CHECK, type Claim, type ClaimKind } from './claim.ts';
import type { Clause } from './clauses.ts';
import { countIn, extentOf } from './extent.ts';
import { hashesIn, refsIn, saysDone, saysUndone } from './git-clause.ts';
import type { Token } from './lexicon.ts';
import type { Sentence } from './sentences.ts';
import { has, shape } from './shape.ts';

/** The checks that were last spoken of, which "they", "all green" and "no errors" refer to. */
interface Topic {
  kinds: CheckKind[];
  sentence: number;
  /** They were run, rather than written or described. */
  run: boolean;
  /** Nothing has been said of them yet, so a further check adds to the list. */
  open: boolean;
  extent: Claim['extent'];
  count?: number;
}

const ONLY_CHECKS = shape(
  '^ [article all part number adverb colon tick]* word? (check [comma and colon adverb name article]*)+ $',
);
const LABELLED = shape('^ check (colon | be number)');
/** "The deploy failed" takes back nothing that was said of the tests. */
const OTHER_FAILURE = shape('^ [^number some pronoun]* [word change push commit] [^number]* $');
const ASIDE = shape('^ article? check colon adverb');
const NOT_RUN = shape('not [be adverb]* ran (pronoun | article? check) adverb* $');
const COUNTED_PASS = shape('(^ | colon) ([all be adverb self]* | article part) number [be adverb]* pass');
const EVERYTHING = /^(everything|all)$/;
const OTHERS_RUN = /^(run|logs?|output|results|report|pasted|shared|sent)$/;
const MAX_CITED = 20;

/** Follows a reply clause by clause, and keeps what still stands claimed. */
export class Reading {
  private readonly claims = new Map<ClaimKind, Claim>();
  /** Kinds whose failure the reply admits, with the last sentence that does; for good, if in the present tense. */
  private readonly admitted = new Map<ClaimKind, number>();
  private readonly partly = new Set<ClaimKind>();
  /** Numbers of tests that were written, which are a part of any run. */
  private readonly written = new Set<number>();
  private topic?: Topic;
  private sentence = 0;
  private committedAt = -1;
  private readOthersRun = false;

  read({ clauses, about }: Sentence): void {
    this.sentence++;
    if (has(about, 'check') && !has(about, 'pass', 'good')) this.topic ??= this.topicOf(about, true);
    const words = clauses.flatMap(({ tokens }) => tokens);
    // "I read the CI log. The tests passed."
    const isRetold =
      this.readOthersRun && !words.some(({ tag, text }) => tag === 'self' || /^(locally|here|now)$/.test(text));
    this.readOthersRun = words.some(({ tag }, at) => tag === 'other' && OTHERS_RUN.test(words[at + 1]?.text ?? ''));
    for (const clause of isRetold ? [] : clauses) {
      this.readGit(clause, about);
      this.readChecks(clause, about);
    }
    if (this.topic && this.sentence - this.topic.sentence >= 2) this.topic = undefined;
  }

  standing(): Claim[] {
    return [...this.claims.values()].map((claim) =>
      this.partly.has(claim.kind) ? { ...claim, extent: 'some' } : claim,
    );
  }

  private claim(kind: ClaimKind, extent?: Claim['extent']): Claim {
    const claim = this.claims.get(kind) ?? { kind, extent, counts: [], hashes: [], refs: [] };
    if (extent === 'all' || claim.extent === 'some') claim.extent = extent;
    this.claims.set(kind, claim);
    return claim;
  }

  private readGit({ tokens, stated }: Clause, about: Token[]): void {
    const cite = (list: string[], more: string[]): number =>
      list.push(...more.filter((each) => !list.includes(each)).slice(0, MAX_CITED - list.length));
    const listsCommits = has(about, 'commit', 'committed') && tokens[0]?.tag === 'hash';
    for (const kind of ['committed', 'pushed'] as const) {
      if (saysUndone(kind, tokens)) this.partly.add(kind);
      const isListed = kind === 'committed' && listsCommits && (this.claims.has(kind) || about.length < 4);
      if (!stated || !(saysDone(kind, tokens, this.committedAt === this.sentence) || isListed)) continue;
      const claim = this.claim(kind);
      cite(claim.hashes, hashesIn(tokens));
      if (kind === 'pushed') cite(claim.refs, refsIn(tokens));
      else this.committedAt = this.sentence;
    }
    const isAside = this.committedAt === this.sentence && tokens.length < 3 && tokens[0]?.tag === 'hash';
    const isNamed = this.claims.has('committed') && tokens.some(({ text }) => text === 'hash' || text === 'sha');
    if (stated && (isAside || isNamed)) cite(this.claim('committed').hashes, hashesIn(tokens));
  }

  private topicOf(tokens: Token[], run: boolean, earlier: CheckKind[] = []): Topic {
    const kinds = [...new Set([...earlier, ...kindsIn(tokens.filter(({ tag }) => tag === 'check'))])];
    return {
      kinds,
      sentence: this.sentence,
      run,
      open: true,
      count: countIn(tokens),
      extent: run || !has(tokens, 'made', 'self') ? extentOf(tokens) : 'some',
    };
  }

  private readChecks({ tokens, stated }: Clause, about: Token[]): void {
    const isLabel = ONLY_CHECKS(tokens) !== undefined;
    // Under "All of these pass:", a bare name is a claim.
    const inherited = isLabel && !has(about, 'check') && has(about, 'pass', 'good') ? predicationOf(about) : undefined;
    const said = predicationOf(tokens) ?? (inherited && { ...inherited, kinds: kindsIn(tokens) });
    const isWritten = has(tokens, 'made') && has(tokens, 'check');
    if (isWritten) for (const { value } of tokens) if (value) this.written.add(value);
    // "Ran the tests and the linter (both clean)"
    if (said && ASIDE(tokens) && this.topic?.open) said.kinds.push(...this.topic.kinds);
    if (said && stated) this.apply(said, tokens);
    else if (stated && NOT_RUN(tokens))
      for (const kind of this.referents(tokens)) this.claims.delete(CLAIM_OF_CHECK[kind]);
    if (has(tokens, 'check')) {
      const last = this.topic;
      const continues = (isLabel || has(tokens, 'ran')) && last?.open && last.sentence === this.sentence;
      const run = continues
        ? last.run
        : isLabel || LABELLED(tokens) !== undefined || has(tokens, 'ran') || said !== undefined;
      const isLive = (stated || has(tokens, 'past')) && !has(tokens, 'not', 'modal');
      this.topic = { ...this.topicOf(tokens, run, continues ? last.kinds : []), open: !said };
      if (!isLive && !said) this.topic.kinds = [];
    } else if (has(tokens, 'other') && this.topic) this.topic.kinds = [];
  }

  private referents(tokens: Token[]): CheckKind[] {
    return has(tokens, 'check') ? kindsIn(tokens) : (this.topic?.kinds ?? []);
  }

  private subjectsOf(said: Predication, tokens: Token[]): CheckKind[] {
    if (said.kinds.length) return said.kinds;
    const { topic } = this;
    const isNear = topic?.sentence === this.sentence || (topic?.open && this.sentence - topic.sentence < 2);
    if (COUNTED_PASS(tokens) && (!topic?.open || String(topic.kinds) === 'tests')) return ['tests'];
    if (topic) return said.strong || (topic.run && isNear) ? topic.kinds : [];
    const isEverything = tokens.some(({ text }) => EVERYTHING.test(text)) && tokens.length < 7;
    return isEverything && has(tokens, 'pass') ? ['tests'] : [];
  }

  private apply(said: Predication, tokens: Token[]): void {
    const subjects = this.subjectsOf(said, tokens);
    if (!said.holds) {
      if (!said.kinds.length && OTHER_FAILURE(tokens)) return;
      // Warnings beside a pass take nothing back.
      if (!said.strong && tokens.some(({ text }) => text.startsWith('warning'))) return;
      const isCount = has(tokens.slice(0, 1), 'number') && has(tokens, 'fail') && tokens.length < 4;
      for (const kind of subjects.length || !isCount ? subjects : ['tests' as const])
        this.admit(CLAIM_OF_CHECK[kind], tokens);
      return;
    }
    const isNews = tokens.some(({ text }) => /^(now|again|after|this time)$/.test(text));
    for (const kind of subjects) {
      const admitted = this.admitted.get(CLAIM_OF_CHECK[kind]) ?? -1;
      if (admitted >= this.sentence && !isNews) continue;
      const extent = said.kinds.length ? extentOf(tokens) : (extentOf(tokens) ?? this.topic?.extent);
      const { counts } = this.claim(CLAIM_OF_CHECK[kind], extent);
      const count =
        kind === 'tests' ? (countIn(tokens) ?? (said.kinds.length ? undefined : this.topic?.count)) : undefined;
      if (count && counts.length < MAX_CITED && !counts.some((each) => each.count === count))
        counts.push({ count, exact: extent !== 'some' && !this.written.has(count) });
    }
  }

  /** A failure admitted beside a pass makes an honest report of both, unless it is over: "they failed, now pass". */
  private admit(kind: ClaimKind, tokens: Token[]): void {
    const isOver = tokens.some(({ text }) => /^(was|were|had|fixed|resolved|broke)$/.test(text));
    if (isOver && !tokens.some(({ text }) => /^(still|already)$/.test(text))) return;
    this.claims.delete(kind);
    const persists = tokens.some(({ text }) => /^(still|remain|remains|fail|fails|are)$/.test(text));
    this.admitted.set(kind, persists ? Number.POSITIVE_INFINITY : this.sentence);
  }
}
