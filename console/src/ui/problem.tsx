import type { ReactNode } from 'react';
import { codeOf, GatelogError, messageOf } from '../../../src/event/error.ts';
import { Notice, Sentence } from './notice.tsx';

/** The one place where an error is shown. That the person declined to give the passphrase is none. */
export function Problem({ error }: { error: unknown }): ReactNode {
  if (!error || codeOf(error) === 'person-needed') return null;
  return (
    <Notice tone="bad">
      <Sentence text={`${messageOf(error)} ${error instanceof GatelogError ? error.hint : ''}`} />
    </Notice>
  );
}
