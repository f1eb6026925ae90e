import { type ReactNode, useState } from 'react';
import { useLive } from '../../api/hooks.ts';
import { nameOf, useMemberName } from '../../team/names.ts';
import type { MemberPage } from '../../team/types.ts';
import { Field } from '../../ui/form.tsx';
import { useSettled } from '../../ui/use-settled.ts';

/** Chooses a device's member, at first `member`. `children` are further options. */
export function WhoseField({ member, children }: { member?: string | null; children?: ReactNode }): ReactNode {
  const [typed, setTyped] = useState<string>();
  const q = useSettled(typed?.trim());
  const { members = [], next } = useLive<MemberPage>('/members', { q }).data ?? {};
  const name = useMemberName(member ?? '');
  const first = q ? undefined : member;
  return (
    <>
      {(next !== undefined || typed !== undefined) && (
        <Field label="Find a member">
          <input type="search" maxLength={500} onChange={({ target }) => setTyped(target.value)} />
        </Field>
      )}
      <Field label="Whose it is" hint="By default, nobody approves a crossing from their own device.">
        <select key={q ? members[0]?.id : ''} name="member" required={members.length === 0}>
          {first && <option value={first}>{name}</option>}
          {members
            .filter(({ id }) => id !== first)
            .map((each) => (
              <option key={each.id} value={each.id}>
                {nameOf(each)}
              </option>
            ))}
          {!q && children}
        </select>
      </Field>
    </>
  );
}
