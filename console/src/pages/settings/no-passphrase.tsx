import type { ReactNode } from 'react';
import { useHas, useLive } from '../../api/hooks.ts';
import type { Proofs } from '../../api/types.ts';
import { Notice } from '../../ui/notice.tsx';

export function NoPassphrase(): ReactNode {
  const proofs = useLive<Proofs>('/presence', {}, useHas()('presence')).data;
  return (
    proofs?.passphrase === false && (
      <Notice tone="warn">
        No passphrase is set, so nothing can be decided or saved here. Run <code>gatelog passphrase</code> in a
        terminal.
      </Notice>
    )
  );
}
