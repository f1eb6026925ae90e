import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { API, queryOf } from '../api/client.ts';
import { useHas } from '../api/hooks.ts';
import { Dialog } from '../ui/dialog.tsx';

const FORMATS = [
  ['bundle', 'Bundle', 'With proofs, for gatelog verify'],
  ['agent-receipts', 'Agent Receipts', 'A signed chain of calls'],
  ['ocsf', 'OCSF', 'For a SIEM'],
  ['csv', 'CSV', 'For a spreadsheet'],
];

/** Without a session, the whole log. */
export function ExportButton({ log, session }: { log?: number | string; session?: string }): ReactNode {
  const [open, setOpen] = useState(false);
  const [details, setDetails] = useState(false);
  const has = useHas();
  // A workspace has many logs, and an export is of one.
  if (!has('export') || (has('team') && log === undefined)) return null;
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        <Download size={14} /> Export
      </button>
      {open && (
        <Dialog title={session ? 'Export this session' : 'Export the whole log'} onClose={() => setOpen(false)}>
          <label className="cluster">
            <input type="checkbox" checked={details} onChange={({ target }) => setDetails(target.checked)} />
            With details: paths, programs, hosts, and commands that met a rule
          </label>
          <div className="panel">
            {FORMATS.map(([format, name, use]) => (
              <a
                key={format}
                download
                className="row cluster spread"
                href={`${API}/export${queryOf({ log, session, format, details: String(details) })}`}
              >
                <strong>{name}</strong> <span className="muted">{use}</span>
              </a>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
