import { Link } from '@tanstack/react-router';
import { Target } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLive } from '../../api/hooks.ts';
import type { Operation } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Ago } from '../../ui/time.tsx';
import { useView } from '../../ui/view.ts';
import { plain } from '../../words/format.ts';
import { OperationSheet, parametersOf } from './operation-sheet.tsx';

const SHOWN = 100;

function OperationRow({ operation, show }: { operation: Operation; show: string }): ReactNode {
  const { id, status, contract, finding, updated } = operation;
  return (
    <Link to="/outcomes" search={{ show, operation: id }} resetScroll={false} className="row item-row">
      <span className="kind">
        <Badge word={status} />
      </span>
      <strong className="clipped">{plain(contract)}</strong>
      <span className="subject clipped">
        <span className="mono">{plain(parametersOf(operation).join(' '))}</span>{' '}
        <span className="muted">{plain(finding ?? '')}</span>
      </span>
      <span className="number">
        <Ago time={updated} />
      </span>
    </Link>
  );
}

export function Operations(): ReactNode {
  const [{ show = 'all', operation }, change] = useView();
  const query = useLive<{ operations: Operation[] }>('/operations', {
    unclosed: String(show === 'unclosed'),
    limit: SHOWN,
  });
  const choice = (
    <Choice
      label="Show"
      options={{ all: 'All', unclosed: 'Not verified' }}
      value={show}
      onChange={(which) => change({ show: which })}
    />
  );
  const none = (
    <Empty icon={Target} title="No operation here">
      Add a <code>[[contract]]</code> to the{' '}
      <Link to="/policies" search={{ as: 'text' }}>
        policy
      </Link>{' '}
      that says how to read a result back, such as a release from a file or a row from a database.
    </Empty>
  );
  return (
    <Panel title="Operations" flush aside={choice}>
      <Loaded query={query}>
        {({ operations }) =>
          operations.length
            ? operations.map((each) => <OperationRow key={each.id} operation={each} show={show} />)
            : none
        }
      </Loaded>
      {query.data?.operations.length === SHOWN && (
        <p className="foot">
          Older ones are in{' '}
          <Link to="/activity" search={{ type: 'operation' }}>
            Activity
          </Link>
          .
        </p>
      )}
      {operation && <OperationSheet id={operation} onClose={() => change({ operation: undefined })} />}
    </Panel>
  );
}
