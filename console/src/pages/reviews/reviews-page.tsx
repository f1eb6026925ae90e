import { Link } from '@tanstack/react-router';
import { Bell, Inbox } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { useStore } from '../../api/store.ts';
import type { ReviewPage } from '../../api/types.ts';
import { usePages } from '../../api/use-pages.ts';
import { useWaiting, type Waiting } from '../../api/use-waiting.ts';
import { askToNotify, permission } from '../../shell/notifications.ts';
import { Choice } from '../../ui/choice.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { More } from '../../ui/more.tsx';
import { Page } from '../../ui/page.tsx';
import { Panel } from '../../ui/panel.tsx';
import { useView } from '../../ui/view.ts';
import { NoPassphrase } from '../settings/no-passphrase.tsx';
import { AlarmDetail } from './alarm-detail.tsx';
import { ItemRow } from './item-row.tsx';
import { alarmId, type Item, itemsOf, reviewItem } from './items.ts';
import { PlanDetail } from './plan-detail.tsx';
import { ReviewDetail } from './review-detail.tsx';

const LISTS = {
  waiting: { params: { status: 'open', response: 'hold' }, none: 'Nothing waits for you' },
  flagged: { params: { status: 'open', response: 'flag' }, none: 'No flagged call to look at' },
  decided: { params: { status: 'decided' }, none: 'Nothing is decided yet' },
};

function Detail({ id, alarms }: { id: string; alarms: Waiting['alarms'] }): ReactNode {
  if (id.startsWith('alarm-')) return <AlarmDetail alarm={alarms.find((each) => alarmId(each) === id)} />;
  return id.startsWith('plan') ? <PlanDetail id={id} /> : <ReviewDetail id={id} />;
}

/** What is shown is pinned in the address, so that a new hold never takes the place of the one under the pointer. */
function useChosen(items?: Item[]): string | undefined {
  const [{ item }, change] = useView();
  const first = item ? undefined : items?.[0]?.id;
  const pin = useEffectEvent((id?: string) => id && location.pathname === '/reviews' && change({ item: id }, true));
  useEffect(() => void pin(first), [first]);
  return item;
}

export function ReviewsPage(): ReactNode {
  const [view, change] = useView();
  const list = view.list === 'flagged' || view.list === 'decided' ? view.list : 'waiting';
  const waiting = useWaiting();
  const query = usePages<ReviewPage>('/reviews', 'offset', LISTS[list].params);
  const reviews = query.data?.flatMap((page) => page.reviews);
  const items = reviews && (list === 'waiting' ? itemsOf({ ...waiting, holds: reviews }) : reviews.map(reviewItem));
  const chosen = useChosen(items);
  const counted = (name: string, count: number): string => (count ? `${name} ${count}` : name);
  const options = {
    waiting: counted('Waiting', waiting.count),
    flagged: counted('Flagged', waiting.flags),
    decided: 'Decided',
  };
  const actions = (
    <>
      {useStore(permission) === 'default' && (
        <button type="button" onClick={askToNotify}>
          <Bell size={14} /> Notify me
        </button>
      )}
      <Choice
        label="List"
        options={options}
        value={list}
        onChange={(name) => change({ list: name, item: undefined })}
      />
    </>
  );
  const none = (
    <Empty icon={Inbox} title={LISTS[list].none}>
      A call lands here when it meets a <Link to="/policies">boundary</Link> that holds or flags it.
    </Empty>
  );
  return (
    <Page title="Reviews" lead="What only a person can decide." actions={actions}>
      <NoPassphrase />
      <div className={chosen && 'columns inbox'}>
        <Panel flush>
          <Loaded query={{ data: items, error: query.error }}>
            {(all) =>
              all.length
                ? all.map((item) => <ItemRow key={item.id} item={item} list={view.list} chosen={item.id === chosen} />)
                : none
            }
          </Loaded>
          <More query={query} />
        </Panel>
        {chosen && <Detail key={chosen} id={chosen} alarms={waiting.alarms} />}
      </div>
    </Page>
  );
}
