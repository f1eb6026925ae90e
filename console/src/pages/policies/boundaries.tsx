import { Fence, Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useFetched } from '../../api/hooks.ts';
import type { ApiBoundary, Draft, Edit } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Problem } from '../../ui/problem.tsx';
import { duration, plain } from '../../words/format.ts';
import { BoundaryDialog, PATTERNS } from './boundary-dialog.tsx';
import type { Drafting } from './use-draft.ts';

const PRESETS = { observe: 'Observe', balanced: 'Balanced', strict: 'Strict', airgap: 'Airgap' };
const SHOWN_PATTERNS = 6;

function BoundaryRow(props: { boundary: ApiBoundary; onEdit(): void; onRemove(): void }): ReactNode {
  const { name, response, guard, wait } = props.boundary;
  const patterns = [...new Set(PATTERNS.flatMap(({ kind }) => props.boundary[kind] ?? []))];
  const notes = [guard && `${guard} decides`, wait && `waits ${duration(wait * 1000)}`].filter(Boolean);
  return (
    <div className="row boundary-row">
      <div className="stack tight">
        <div className="cluster">
          <strong>{plain(name)}</strong> <Badge word={response} /> <small>{plain(notes.join(' · '))}</small>
        </div>
        <div className="cluster">
          {patterns.slice(0, SHOWN_PATTERNS).map((pattern) => (
            <code key={pattern}>{plain(pattern)}</code>
          ))}
          {patterns.length > SHOWN_PATTERNS && <small>and {patterns.length - SHOWN_PATTERNS} more</small>}
        </div>
      </div>
      <button type="button" className="icon" aria-label={`Edit ${name}`} onClick={props.onEdit}>
        <Pencil size={14} />
      </button>
      <button type="button" className="icon" aria-label={`Remove ${name}`} onClick={props.onRemove}>
        <Trash2 size={14} />
      </button>
    </div>
  );
}

export function Boundaries({ draft, edit }: { draft: Draft; edit: Drafting['edit'] }): ReactNode {
  const { boundaries, preset = '' } = draft;
  const { starters = [] } = useFetched<{ starters: ApiBoundary[] }>('/policy/starters').data ?? {};
  const [open, setOpen] = useState<{ at: number; boundary?: ApiBoundary }>();
  const unused = starters.filter(({ name }) => !boundaries.some((each) => each.name === name));
  const rows = boundaries.map((boundary, at) => ({ boundary, at }));
  function close(): void {
    setOpen(undefined);
    edit.reset();
  }
  return (
    <>
      <Panel flush>
        <div className="row cluster spread">
          <strong>Built-in rules</strong>
          <Choice
            label="Preset"
            options={PRESETS}
            value={preset}
            onChange={(chosen) => edit.mutate({ preset: chosen } as Edit)}
          />
        </div>
        {rows.map((row) => (
          <BoundaryRow
            key={row.at}
            boundary={row.boundary}
            onEdit={() => setOpen(row)}
            onRemove={() => edit.isPending || edit.mutate({ at: row.at, boundary: null })}
          />
        ))}
        {rows.length === 0 && (
          <Empty icon={Fence} title="No boundary of your own yet">
            The built-in rules apply already. Add what only you can know, from a starter or from nothing.
          </Empty>
        )}
        <div className="padded cluster">
          {[undefined, ...unused].map((boundary) => (
            <button
              key={boundary?.name ?? ''}
              type="button"
              className={boundary && 'chip'}
              onClick={() => setOpen({ at: rows.length, boundary })}
            >
              <Plus size={14} /> {boundary?.name ?? 'New boundary'}
            </button>
          ))}
        </div>
      </Panel>
      {open ? (
        <BoundaryDialog
          boundary={open.boundary}
          error={edit.error}
          onClose={close}
          onDone={(boundary) => edit.mutate({ at: open.at, boundary }, { onSuccess: close })}
        />
      ) : (
        <Problem error={edit.error} />
      )}
    </>
  );
}
