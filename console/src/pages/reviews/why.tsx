import type { ReactNode } from 'react';
import { useFetched } from '../../api/hooks.ts';
import type { RuleNote } from '../../api/types.ts';
import { Sentence } from '../../ui/notice.tsx';
import { plain } from '../../words/format.ts';

/** What each rule is for, as the policy now stands. A repository's own boundary shows only its name. */
export function Why({ rules }: { rules: string[] }): ReactNode {
  const notes = useFetched<{ rules: RuleNote[] }>('/policy/rules').data?.rules;
  return rules.map((name) => {
    const { about, boundary = true } = notes?.find(({ rule }) => rule === name) ?? {};
    return (
      <p key={name}>
        {boundary ? 'The boundary' : 'The built-in rule'} <strong>{plain(name)}</strong>.{' '}
        <Sentence text={about ?? ''} />
      </p>
    );
  });
}
