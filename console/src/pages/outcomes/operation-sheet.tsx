import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { path, send } from '../../api/client.ts';
import { useFetched, useHas, useLive, useMay } from '../../api/hooks.ts';
import type { ApiRecord, Operation } from '../../api/types.ts';
import { Receipt } from '../../records/receipt.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Code } from '../../ui/code.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { type Fact, Facts, lines } from '../../ui/facts.tsx';
import { RecordLink, SessionLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Problem } from '../../ui/problem.tsx';
import { moment, plain } from '../../words/format.ts';

export const parametersOf = ({ parameters = {} }: Operation): string[] =>
  Object.entries(parameters).map(([name, value]) => `${name}=${value}`);

function Actions({ id }: Operation): ReactNode {
  const act = useMutation({
    mutationFn: (verb: string) => send<Operation>('POST', path`/operations/${id}/${verb}`, {}),
  });
  const [mayVerify, mayCancel] = [useMay('operate'), useMay('decide')];
  return (
    <div className="stack">
      <div className="cluster">
        <button
          type="button"
          className="primary"
          disabled={act.isPending || !mayVerify}
          onClick={() => act.mutate('verify')}
        >
          Verify now
        </button>
        <button
          type="button"
          className="danger"
          disabled={act.isPending || !mayCancel}
          onClick={() => act.mutate('cancel')}
        >
          Cancel the operation
        </button>
      </div>
      {act.data?.seen && <Code text={`Read instead: ${act.data.seen}`} />}
      <Problem error={act.error} />
    </div>
  );
}

function Contents({ operation }: { operation: Operation }): ReactNode {
  const { id, log, contract, status, finding, basis, missing = [], project, session, opened, due, receipt } = operation;
  const has = useHas();
  const record = useFetched<ApiRecord>(`/records/${log}/${receipt}`, receipt !== undefined && has('receipts')).data;
  const facts: Fact[] = [
    ['Finding', finding],
    ['Basis', basis],
    ['Parameters', lines(parametersOf(operation))],
    ['Not given', missing.join(', ')],
    ['Project', project],
    ['Session', session && <SessionLink log={log} session={session} />],
    ['Begun', moment(Date.parse(opened))],
    ['Due', due && moment(Date.parse(due))],
    ['Id', id],
    ['Verdict sealed as', receipt !== undefined && <RecordLink log={log} seq={receipt} />],
  ];
  return (
    <>
      <h3 className="cluster large">
        {plain(contract)} <Badge word={status} />
      </h3>
      <Facts facts={facts} />
      {has('outcomes') && status !== 'verified' && status !== 'cancelled' && <Actions {...operation} />}
      {record && <Receipt record={record} />}
    </>
  );
}

export function OperationSheet({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  return (
    <Dialog sheet title="Operation" onClose={onClose}>
      <Loaded query={useLive<Operation>(path`/operations/${id}`)}>
        {(operation) => <Contents operation={operation} />}
      </Loaded>
    </Dialog>
  );
}
