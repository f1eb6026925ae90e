import { linesOf, summaryOf } from '../../scan/runners/summary.ts';
import type { Opinion, Turn } from '../../session/decider.ts';
import { readingOf } from './outcome.ts';
import { RUNS, type Run, sealedRun, WAITING } from './runs.ts';
import type { Scene } from './world.ts';

/** Word of a task in the background: its end as the host tells it, or a look that the agent took at its output. */
export interface News {
  concerns(waits: NonNullable<Run['waits']>): boolean;
  output(): string;
  ended: boolean;
  exitCode?: number;
}

function settled(run: Run, news: News): Run | undefined {
  if (!run.waits || !news.concerns(run.waits)) return undefined;
  const { decides, alone } = run.waits;
  const summary = summaryOf(run.kind, linesOf(news.output()));
  const isOwn = decides && news.exitCode !== undefined && (news.exitCode === 0 || alone);
  const reading = readingOf(summary, isOwn ? news.exitCode === 0 : undefined);
  // Until the end, only a runner's closing totals are a result.
  if (!news.ended && !reading?.counts?.passed) return undefined;
  const unknown = news.exitCode === 0 ? 'unread' : 'empty';
  return { ...run, ...(reading ?? { outcome: unknown }), waits: news.ended ? undefined : run.waits };
}

/** Gives runs in the background their results. What they checked is the tree as it stood when they began. */
export function noteNews(news: News, { state: earlier }: Scene): ((turn: Turn) => Opinion) | undefined {
  if (!earlier.get(WAITING)) return undefined;
  const ended = earlier.list<Run>(RUNS).flatMap(([key, run]) => {
    const next = settled(run, news);
    return next ? { key, run: next } : [];
  });
  if (!ended.length) return undefined;
  return ({ state, seq }) => {
    for (const { key, run } of ended) state.set(RUNS, key, { ...run, ended: seq });
    if (!state.list<Run>(RUNS).some(([, run]) => run.waits)) state.delete(WAITING);
    return { fields: { checks: ended.map(({ run }) => sealedRun(run)) } };
  };
}
