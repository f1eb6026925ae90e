import type { ReactNode } from 'react';
import { GatelogError } from '../../../src/event/error.ts';
import mark from '../mark.svg';
import { Sentence } from '../ui/notice.tsx';

export function SignedOut({ error }: { error: Error }): ReactNode {
  const usedLink = location.pathname === '/enter';
  return (
    <main className="entrance empty">
      <img src={mark} alt="" width={40} height={40} />
      <h1>{usedLink ? 'This link was used, or has lapsed.' : error.message}</h1>
      <p>{error instanceof GatelogError && <Sentence text={error.hint} />}</p>
    </main>
  );
}
