import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { GatelogError } from '../../../src/event/error.ts';
import { API } from '../api/client.ts';
import mark from '../mark.svg';
import { SignIn } from '../team/sign-in.tsx';
import type { Ways } from '../team/types.ts';
import { Sentence } from '../ui/notice.tsx';

/** Only a team's server has a page to sign in on. */
async function waysIn(): Promise<Ways | null> {
  const response = await fetch(`${API}/sign-in`);
  return response.ok ? response.json() : null;
}

export function SignedOut({ error }: { error: Error }): ReactNode {
  const ways = useQuery({ queryKey: ['ways'], queryFn: waysIn });
  if (ways.isPending) return null;
  if (ways.data) return <SignIn {...ways.data} />;
  const usedLink = location.pathname === '/enter';
  return (
    <main className="entrance empty">
      <img src={mark} alt="" width={40} height={40} />
      <h1>{usedLink ? 'This link was used, or has lapsed.' : error.message}</h1>
      <p>{error instanceof GatelogError && <Sentence text={error.hint} />}</p>
    </main>
  );
}
