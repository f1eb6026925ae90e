import type { ReactNode } from 'react';
import { useHas, useLive, useMay } from '../../api/hooks.ts';
import type { StoredPolicy } from '../../api/types.ts';
import { Choice } from '../../ui/choice.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';
import { Problem } from '../../ui/problem.tsx';
import { useView } from '../../ui/view.ts';
import { plain } from '../../words/format.ts';
import { NoPassphrase } from '../settings/no-passphrase.tsx';
import { Boundaries } from './boundaries.tsx';
import { Changes } from './changes.tsx';
import { ReplayPanel } from './replay-panel.tsx';
import { TrialPanel } from './trial-panel.tsx';
import { type Drafting, useDraft } from './use-draft.ts';

function Actions({ isChanged, read, discard, save }: Drafting): ReactNode {
  const maySave = useMay('policy') && read?.problem === undefined && !save.isPending;
  return (
    <>
      <span className="muted" role="status">
        {isChanged
          ? 'A draft, not enforced until it is saved'
          : save.isSuccess && 'Saved. It applies to the next call.'}
      </span>
      <button type="button" disabled={!isChanged} onClick={discard}>
        Discard
      </button>
      <button type="button" className="primary" disabled={!isChanged || !maySave} onClick={() => save.mutate()}>
        Save
      </button>
    </>
  );
}

function Editor({ saved }: { saved: StoredPolicy }): ReactNode {
  const drafting = useDraft(saved);
  const { text, base, read, setText, save } = drafting;
  const [{ as = 'form' }, change] = useView();
  const has = useHas();
  const ways = { form: 'Boundaries', text: 'Text' };
  return (
    <Page
      title="Policies"
      lead={<span className="mono">{plain(saved.source)}</span>}
      actions={<Actions {...drafting} />}
    >
      <NoPassphrase />
      {base.version !== saved.version && !save.isPending && !save.error && (
        <Notice tone="warn">The saved policy has changed since you began. Discard this draft to load it.</Notice>
      )}
      <Problem error={save.error} />
      <div className={has('trial') || has('replay') ? 'columns editor' : 'columns'}>
        <div className="stack">
          <Choice label="Edit as" options={ways} value={as} onChange={(way) => change({ as: way })} />
          {read?.problem && <Notice tone="bad">{read.problem}</Notice>}
          {as === 'text' || read?.problem ? (
            <textarea
              className="policy-text"
              aria-label="The policy, as TOML"
              spellCheck={false}
              value={text}
              onChange={({ target }) => {
                setText(target.value);
                if (as !== 'text') change({ as: 'text' }, true);
              }}
            />
          ) : (
            read && <Boundaries draft={read} edit={drafting.edit} />
          )}
          {drafting.isChanged && <Changes before={base.text} after={text} />}
        </div>
        <div className="stack roomy">
          {has('trial') && <TrialPanel text={read?.problem ? undefined : read?.text} />}
          {has('replay') && <ReplayPanel text={text} />}
        </div>
      </div>
    </Page>
  );
}

export function PoliciesPage(): ReactNode {
  return <Loaded query={useLive<StoredPolicy>('/policy')}>{(saved) => <Editor saved={saved} />}</Loaded>;
}
