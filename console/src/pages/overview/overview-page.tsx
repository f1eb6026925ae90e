import type { ReactNode } from 'react';
import { useHas, useLive } from '../../api/hooks.ts';
import type { Overview } from '../../api/types.ts';
import { Choice } from '../../ui/choice.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { useView } from '../../ui/view.ts';
import { STOPS } from '../activity/filters.tsx';
import { FleetPanel } from '../team/fleet-panel.tsx';
import { Chart } from './chart.tsx';
import { IntegrityPanel } from './integrity-panel.tsx';
import { NeedsYou } from './needs-you.tsx';
import { NoisyRules } from './noisy-rules.tsx';
import { RecentSessions } from './recent-sessions.tsx';

const RANGES = { day: '24 hours', week: '7 days', month: '30 days', quarter: '90 days' };
const SHAPES: Record<string, { hours: number; buckets: number } | undefined> = {
  week: { hours: 6, buckets: 28 },
  month: { hours: 24, buckets: 30 },
  quarter: { hours: 72, buckets: 30 },
};

const VERDICTS = ['verified', 'contradicted', 'unsupported', 'pending', 'unverifiable'];

/** Longer ranges end at midnight, so that a bar is a day as the person knows it. */
function spanOf(range: string): { hours?: number; buckets?: number; since?: number } {
  const shape = SHAPES[range];
  return shape?.hours ? { ...shape, since: new Date().setHours(24 - shape.hours * shape.buckets, 0, 0, 0) } : {};
}

function Charts({ buckets }: Pick<Overview, 'buckets'>): ReactNode {
  const stops = STOPS.split(',');
  const calls = buckets.map(({ start, calls: counts }) => ({ start, counts }));
  const all = calls.map(({ start, counts }) => {
    const sum = (stopping: boolean): number =>
      Object.entries(counts).reduce((total, [name, each]) => total + (stops.includes(name) === stopping ? each : 0), 0);
    return { start, counts: { passed: sum(false), stopped: sum(true) } };
  });
  const verdicts = buckets.map(({ start, verdicts: counts }) => ({ start, counts }));
  return (
    <div className="columns three">
      <Chart title="Calls" series={['passed', 'stopped']} bars={all} filter={{ type: 'tool.requested' }} />
      <Chart
        title="Stopped calls"
        series={['ask', 'hold', 'wall']}
        bars={calls}
        filter={{ decision: 'ask,hold,wall' }}
      />
      <Chart title="Verdicts" series={VERDICTS} bars={verdicts} filter={{ verdict: 'any' }} />
    </div>
  );
}

export function OverviewPage(): ReactNode {
  const [{ range = 'day' }, change] = useView();
  const query = useLive<Overview>('/overview', spanOf(range));
  const has = useHas();
  const ranges = (
    <Choice label="Range" options={RANGES} value={range} onChange={(chosen) => change({ range: chosen })} />
  );
  return (
    <Page title="Overview" actions={ranges}>
      <NeedsYou />
      <Loaded query={query}>
        {({ buckets, rules }) => (
          <>
            <Charts buckets={buckets} />
            <div className="columns two">
              <NoisyRules rules={rules} since={buckets[0]?.start} />
              {has('integrity') && <IntegrityPanel />}
              {has('team') && <FleetPanel />}
            </div>
            <RecentSessions />
          </>
        )}
      </Loaded>
    </Page>
  );
}
