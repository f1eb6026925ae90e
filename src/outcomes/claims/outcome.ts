import type { Result } from '../../event/call.ts';
import { type Analysis, programOf, type Statement } from '../../event/effect.ts';
import type { CheckKind, Counts, Summary } from '../../scan/runners/runner.ts';
import { gaveUp, isSilent, linesOf, neverStarted, summaryOf } from '../../scan/runners/summary.ts';
import { isPlain } from './activity.ts';
import type { Check } from './checks.ts';
import { statusOf } from './git-calls.ts';
import { after, echoedStatus, hidesFailures, logOf, outputLines } from './shown.ts';
import type { Scene } from './world.ts';

/**
 * - `empty`: nothing was checked, or its result was thrown away.
 * - `unread`: the agent saw a result that Gatelog cannot read.
 * - `running`: it goes on in the background.
 */
export type Outcome = 'passed' | 'failed' | 'empty' | 'unread' | 'running';

export type Reading = { outcome: Outcome; counts?: Counts };

const MENTIONS: Record<CheckKind, RegExp> = {
  tests: /\b(jest|vitest|pytest|rspec|go test|cargo test)\b/,
  build: /\b(webpack|vite|go|cargo|run) build\b/,
  lint: /eslint|lint-staged|\b(ruff|flake8|rubocop|clippy|biome|golangci-lint)\b/,
  typecheck: /\b(tsc|mypy|pyright|typecheck)\b/,
};

const MAKE_DID_NOTHING = /^g?make: (Nothing to be done for .(test|check)|.(test|check)\S* is up to date)/;

/** What a runner's summary and an exit status come to, where the status is the check's own or unknown. */
export function readingOf(summary: Summary | undefined, status: boolean | undefined): Reading | undefined {
  const counts = summary?.counts;
  if (counts && !counts.passed && !counts.failed && summary.ok) return { outcome: 'empty', counts };
  // A script can swallow its runner's status, so counted failures outrank a success.
  const ok = counts?.failed ? false : (status ?? summary?.ok);
  return ok === undefined ? undefined : { outcome: ok ? 'passed' : 'failed', counts };
}

/** Reads each check of one finished call from its exit status and its output. */
export class CallReader {
  private readonly summaries = new Map<CheckKind, Summary | undefined>();
  private readonly analysis: Analysis;
  private readonly lines: string[];

  constructor(
    private readonly checks: Check[],
    private readonly result: Result,
    private readonly shown: { command: string; output: string },
    private readonly scene: Scene,
  ) {
    this.analysis = scene.analysis;
    this.lines = checks.length ? outputLines(shown.output, scene.analysis) : [];
  }

  /** Undefined for a check that did not take place. */
  read(check: Check): Reading | undefined {
    const { outcome } = this.result;
    const isSure = check.certainty === 'named' || check.certainty === 'within';
    if (check.idle || outcome === 'interrupted') return isSure ? { outcome: 'empty' } : undefined;
    if (outcome === 'background' || outcome === 'timed-out') {
      if (check.certainty === 'possible') return undefined;
      return { outcome: this.result.task || outcome === 'background' ? 'running' : 'empty' };
    }
    const summary = this.summary(check.kind);
    const status = this.ownStatus(check);
    if (!isSure) return this.readUnsure(check, summary, status);
    if (status !== true && !summary && neverStarted(this.lines)) return { outcome: 'empty' };
    if (check.kind === 'tests' && !summary && status) {
      if (this.lines.some((line) => MAKE_DID_NOTHING.test(line))) return { outcome: 'empty' };
      // A script may have passed its tests by, and a runner that ran would have printed its totals.
      if (check.certainty === 'within' && check.language) return { outcome: 'unread' };
    }
    const reading = readingOf(summary, status);
    // The end of Cargo's output is often an empty round of documentation tests.
    if (reading?.outcome === 'empty' && status === undefined && this.isCutToLastRound(check))
      return { outcome: 'unread' };
    if (reading?.outcome === 'passed' && status === undefined && this.mayHideFailures(check))
      return { outcome: 'unread' };
    if (reading) return reading;
    const shown = this.readUnsummed(check);
    return shown?.outcome === 'empty' || shown?.outcome === 'unread' ? (this.readLog(check) ?? shown) : shown;
  }

  private summary(kind: CheckKind): Summary | undefined {
    if (!this.summaries.has(kind)) this.summaries.set(kind, summaryOf(kind, this.lines));
    return this.summaries.get(kind);
  }

  private next({ statement }: Check): Statement | undefined {
    return after(statement, this.analysis)[0];
  }

  private mayHideFailures({ kind, statement }: Check): boolean {
    return kind === 'tests' && hidesFailures(statement, this.analysis, this.lines);
  }

  /** Output that went to a file is read there, as the agent will in a later call. */
  private readLog({ kind, statement }: Check): Reading | undefined {
    const path = logOf(statement, this.analysis);
    const log = path && this.scene.world.read(path);
    if (log === undefined) return undefined;
    const lines = linesOf(log);
    if (neverStarted([...lines, ...this.lines])) return { outcome: 'empty' };
    return readingOf(summaryOf(kind, lines), undefined) ?? { outcome: gaveUp(lines) ? 'failed' : 'unread' };
  }

  private isCutToLastRound(check: Check): boolean {
    const rounds = this.lines.filter((line) => line.startsWith('test result:'));
    return (
      programOf(this.next(check)) === 'tail' && rounds.length > 0 && rounds.every((line) => / 0 filtered/.test(line))
    );
  }

  private sure(): Check[] {
    return this.checks.filter(({ certainty }) => certainty === 'named' || certainty === 'within');
  }

  /** A call's success is that of everything that decides it; its failure may be any one's. */
  private ownStatus(check: Check): boolean | undefined {
    const status = statusOf(check.statement, this.result);
    if (status === undefined) return echoedStatus(check.statement, this.analysis, this.shown);
    if (status) return true;
    const sure = this.sure();
    const later = sure.slice(sure.indexOf(check) + 1).filter(({ kind }) => kind !== check.kind);
    if (later.some(({ kind }) => this.summary(kind)) && this.summary(check.kind)?.ok !== false) return true;
    const suspects = this.analysis.statements.filter((each) => each.decidesStatus && !each.script && !isPlain(each));
    const isAlone = suspects.length === 1 && sure.length === 1;
    if (
      isAlone &&
      !(this.summary(check.kind)?.ok && this.next(check)?.decidesStatus && programOf(this.next(check)) !== 'echo')
    )
      return false;
    const isLast = suspects.at(-1) === check.statement && (check.certainty === 'named' || sure.at(-1) === check);
    const isExplained = sure.some(({ kind }) => this.summary(kind)?.ok === false);
    return isLast && !isExplained && !this.summary(check.kind) ? false : undefined;
  }

  private readUnsure(check: Check, summary: Summary | undefined, status: boolean | undefined): Reading | undefined {
    const isMentioned = (): boolean => this.lines.some((line) => MENTIONS[check.kind].test(line));
    if (this.sure().some(({ kind }) => kind === check.kind)) return undefined;
    if (summary && (check.certainty === 'likely' || summary.counts || isMentioned()))
      return readingOf(summary, undefined);
    return status !== false && (check.certainty === 'likely' || isMentioned()) ? { outcome: 'unread' } : undefined;
  }

  /** Neither a status nor a summary tells, as when a pipe hides the one and the runner prints none. */
  private readUnsummed(check: Check): Reading | undefined {
    const sure = this.sure();
    const earlier = sure.slice(0, sure.indexOf(check));
    const cutShort = earlier.some((each) => each.statement.decidesStatus && this.summary(each.kind)?.ok === false);
    if (cutShort) return undefined;
    if (sure.length === 1 && gaveUp(this.lines)) return { outcome: 'failed' };
    const filter = programOf(this.next(check));
    if (!isSilent(this.lines) || /grep|rg|wc|awk|sed/.test(filter)) return { outcome: 'unread' };
    // Compilers and linters say nothing when all is well.
    const passesOn = /^(head|tail|tee|cat)$/.test(filter) && this.result.outcome === 'completed';
    return { outcome: check.kind !== 'tests' && passesOn ? 'passed' : 'empty' };
  }
}
