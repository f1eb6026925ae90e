import { Search, X } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Select } from '../../ui/choice.tsx';
import { useSettled } from '../../ui/use-settled.ts';
import { useView } from '../../ui/view.ts';
import { moment, plain } from '../../words/format.ts';

export const STOPS = 'ask,hold,wall,block';

const TYPES = {
  '': 'All records',
  'tool.requested': 'Calls',
  'tool.failed': 'Failures',
  'prompt.submitted': 'Prompts',
  'claim.judged': 'Claims',
  operation: 'Operations',
  finding: 'Findings',
  review: 'Reviews',
  policy: 'Policy changes',
  gap: 'Gaps',
};

const DECISIONS = {
  '': 'Any decision',
  [STOPS]: 'Stopped',
  hold: 'Held',
  wall: 'Walled',
  ask: 'Asked',
  block: 'Blocked',
  flag: 'Flagged',
  watch: 'Watched',
  approved: 'Approved',
  pass: 'Passed',
};

/** These come by a link from another page. */
const CHIPS = ['session', 'rule', 'tool', 'host', 'verdict', 'log', 'since', 'until'];

export const FILTERS = ['q', 'type', 'decision', ...CHIPS];

function SearchBox(): ReactNode {
  const [{ q = '' }, change] = useView();
  const [typed, setTyped] = useState(q);
  const settled = useSettled(typed);
  const search = useEffectEvent((text: string) => text !== q && change({ q: text }, true));
  const follow = useEffectEvent((text: string) => text !== settled && setTyped(text));
  useEffect(() => void search(settled), [settled]);
  useEffect(() => void follow(q), [q]);
  return (
    <div className="search">
      <Search size={14} />
      <input
        type="search"
        aria-label="Search"
        placeholder="Search programs, paths, hosts, tools and rules"
        maxLength={500}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
    </div>
  );
}

export function Filters(): ReactNode {
  const [view, change] = useView();
  const shown = (name: string): string =>
    /since|until/.test(name) ? moment(Number(view[name])) : plain(view[name] ?? '');
  return (
    <search className="cluster">
      <SearchBox />
      <Select label="Type" options={TYPES} value={view.type ?? ''} onChange={(type) => change({ type })} />
      <Select
        label="Decision"
        options={DECISIONS}
        value={view.decision ?? ''}
        onChange={(decision) => change({ decision })}
      />
      {CHIPS.filter((name) => view[name]).map((name) => (
        <button
          key={name}
          type="button"
          className="chip"
          title="Remove this filter"
          onClick={() => change({ [name]: undefined })}
        >
          <span className="muted">{name}</span> <span className="clipped">{shown(name)}</span> <X size={12} />
        </button>
      ))}
    </search>
  );
}
