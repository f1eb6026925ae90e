import { useMutation } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { send } from '../../api/client.ts';
import { useLive } from '../../api/hooks.ts';
import type { Contract, Operation, SessionPage } from '../../api/types.ts';
import { Select } from '../../ui/choice.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Field, type Fields, Form } from '../../ui/form.tsx';
import { Problem } from '../../ui/problem.tsx';
import { useSettled } from '../../ui/use-settled.ts';
import { useView } from '../../ui/view.ts';
import { plain } from '../../words/format.ts';

function BeginDialog({ onClose }: { onClose(): void }): ReactNode {
  const [, change] = useView();
  const [typed, setTyped] = useState<string>();
  const [name, setName] = useState('');
  const latest = useLive<SessionPage>('/sessions', { limit: 1 }).data?.sessions[0]?.folder;
  const folder = typed ?? latest ?? '';
  const { contracts = [] } =
    useLive<{ contracts: Contract[] }>('/contracts', { folder: useSettled(folder) }).data ?? {};
  const chosen = contracts.find((each) => each.name === name) ?? contracts[0];
  const begin = useMutation({
    mutationFn: (parameters: Fields) =>
      send<Operation>('POST', '/operations', { contract: chosen?.name, parameters, folder: folder || undefined }),
    onSuccess({ id }) {
      onClose();
      change({ operation: id });
    },
  });
  const names = Object.fromEntries(contracts.map((each) => [each.name, each.name]));
  return (
    <Dialog title="Begin an operation" onClose={onClose}>
      <Form onSubmit={begin.mutate}>
        <Field label="Project" hint="Its policy adds contracts, and its files are read">
          <input className="mono" value={folder} onChange={({ target }) => setTyped(target.value)} />
        </Field>
        {chosen && <Select label="Contract" options={names} value={chosen.name} onChange={setName} />}
        <p className="muted">{chosen ? plain(chosen.description ?? '') : 'No policy here has a [[contract]].'}</p>
        {chosen?.params.map((parameter) => (
          <Field key={parameter} label={parameter}>
            <input name={parameter} required />
          </Field>
        ))}
        <Problem error={begin.error} />
        <div className="cluster end">
          <button type="submit" className="primary" disabled={!chosen || begin.isPending}>
            Begin
          </button>
        </div>
      </Form>
    </Dialog>
  );
}

export function BeginButton(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        <Plus size={14} /> Begin an operation
      </button>
      {open && <BeginDialog onClose={() => setOpen(false)} />}
    </>
  );
}
