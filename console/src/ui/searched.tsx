import { type ReactNode, useState } from 'react';
import { useLive } from '../api/hooks.ts';
import { Loaded } from './loaded.tsx';
import { Panel } from './panel.tsx';
import { useSettled } from './use-settled.ts';

interface Props<Page> {
  title: string;
  /** A route that takes `q`. */
  address: string;
  label: string;
  placeholder: string;
  children(page: Page, isSearched: boolean): ReactNode;
}

/** The first page of a list that is too long to show whole, and a search for the rest. */
export function Searched<Page extends { next?: number }>({
  title,
  address,
  label,
  placeholder,
  children,
}: Props<Page>): ReactNode {
  const [typed, setTyped] = useState('');
  const q = useSettled(typed.trim());
  const search = (
    <input
      type="search"
      aria-label={label}
      placeholder={placeholder}
      maxLength={500}
      onChange={({ target }) => setTyped(target.value)}
    />
  );
  return (
    <Panel title={title} aside={search} flush>
      <Loaded query={useLive<Page>(address, { q })}>
        {(page) => (
          <>
            {children(page, q !== '')}
            {page.next !== undefined && <p className="foot">There are more. Search to find one.</p>}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
