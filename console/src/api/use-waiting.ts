import { useHas, useLive } from './hooks.ts';
import type { Alarm, Plan, Review, ReviewPage } from './types.ts';

export interface Waiting {
  loaded: boolean;
  holds: Review[];
  plans: Plan[];
  alarms: Alarm[];
  /** Flagged calls ran, so they block nobody and are not in `count`. */
  flags: number;
  count: number;
}

/** What needs a person now. */
export function useWaiting(): Waiting {
  const has = useHas();
  const page = useLive<ReviewPage>('/reviews', { status: 'open', response: 'hold' }).data;
  const { plans = [] } = useLive<{ plans: Plan[] }>('/plans', { status: 'proposed' }, has('outcomes')).data ?? {};
  const { alarms = [] } = useLive<{ alarms: Alarm[] }>('/alarms', {}, has('taint')).data ?? {};
  const { hold = 0, flag = 0 } = page?.open ?? {};
  const count = hold + plans.length + alarms.length;
  return { loaded: page !== undefined, holds: page?.reviews ?? [], plans, alarms, flags: flag, count };
}
