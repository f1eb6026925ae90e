import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { send } from '../../api/client.ts';
import { useMay } from '../../api/hooks.ts';
import { usePages } from '../../api/use-pages.ts';
import { MemberName } from '../../team/names.ts';
import type { SightingPage } from '../../team/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Empty } from '../../ui/empty.tsx';
import { RecordLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { More } from '../../ui/more.tsx';
import { Page } from '../../ui/page.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Problem } from '../../ui/problem.tsx';
import { Table } from '../../ui/table.tsx';
import { Clock } from '../../ui/time.tsx';
import { useView } from '../../ui/view.ts';
import { capital, plain } from '../../words/format.ts';
import { AddWitness, WitnessList } from './witness-list.tsx';

type Sighting = SightingPage['sightings'][number];

const VERDICTS = {
  waiting: { word: 'waiting for records', tone: 'note' },
  recorded: { word: 'recorded', tone: 'good' },
  unrecorded: { word: 'no record', tone: 'warn' },
  refused: { word: 'despite a refusal', tone: 'bad' },
} as const;

const BASES = { commit: 'same commit', person: 'same person and time', time: 'same time only' };

const matched = ({ log, seq, basis }: Sighting): ReactNode =>
  log !== null &&
  seq !== null &&
  basis && (
    <RecordLink log={log} seq={seq}>
      {BASES[basis]}
    </RecordLink>
  );

export function WitnessesPage(): ReactNode {
  const [{ all = '' }, change] = useView();
  const mayDecide = useMay('decide');
  const pages = usePages<SightingPage>('/sightings', 'before', { all });
  const close = useMutation({ mutationFn: (id: number) => send('POST', `/sightings/${id}/acknowledge`) });
  const answer = ({ id, status, acknowledger }: Sighting): ReactNode => (
    <div className="cluster end">
      {acknowledger && (
        <small>
          Acknowledged by <MemberName id={acknowledger} />
        </small>
      )}
      {!acknowledger && mayDecide && (status === 'unrecorded' || status === 'refused') && (
        <button type="button" className="small" disabled={close.isPending} onClick={() => close.mutate(id)}>
          Acknowledge
        </button>
      )}
    </div>
  );
  const columns = {
    What: ({ what, target }: Sighting): ReactNode => (
      <>
        <strong>{plain(capital(what))}</strong> <span className="mono">{plain(target)}</span>
      </>
    ),
    Who: ({ actor, member }: Sighting): ReactNode => (member ? <MemberName id={member} /> : plain(actor)),
    When: ({ time }: Sighting): ReactNode => <Clock time={time} />,
    Status: ({ status }: Sighting): ReactNode => <Badge {...VERDICTS[status]} />,
    Call: matched,
    Actions: answer,
  };
  const choice = (
    <Choice
      label="Show"
      options={{ '': 'Open findings', true: 'All' }}
      value={all}
      onChange={(value) => change({ all: value })}
    />
  );
  return (
    <Page
      title="Witnesses"
      lead="What GitHub and AWS saw, beside what the devices recorded."
      actions={useMay('manage') && <AddWitness />}
    >
      <Problem error={close.error} />
      <Panel title="Crossings" aside={choice} flush>
        <Loaded query={pages}>
          {(loaded) =>
            loaded[0]?.sightings.length ? (
              <Table label="Crossings" rows={loaded.flatMap(({ sightings }) => sightings)} columns={columns} />
            ) : (
              <Empty title={all ? 'Nothing seen yet' : 'No open finding'}>
                What crosses with no record, or despite a refusal, shows here.
              </Empty>
            )
          }
        </Loaded>
        <More query={pages} />
      </Panel>
      <WitnessList />
    </Page>
  );
}
