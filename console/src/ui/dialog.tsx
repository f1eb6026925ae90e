import { X } from 'lucide-react';
import { type ReactNode, useId } from 'react';

interface Props {
  title: string;
  /** At the side of the page, at full height. */
  sheet?: boolean;
  onClose(): void;
  children: ReactNode;
}

function show(dialog: HTMLDialogElement | null): () => void {
  const opener = document.activeElement;
  dialog?.showModal();
  dialog?.querySelector<HTMLElement>('input, select, textarea')?.focus();
  return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
}

/** Open for as long as it is rendered. */
export function Dialog({ title, sheet, onClose, children }: Props): ReactNode {
  const id = useId();
  return (
    <dialog
      ref={show}
      className={sheet ? 'sheet' : undefined}
      aria-labelledby={id}
      closedby={sheet ? 'any' : 'closerequest'}
      onClose={(event) => event.target === event.currentTarget && onClose()}
    >
      <header>
        <h2 id={id}>{title}</h2>
        <button type="button" className="icon" aria-label="Close" onClick={onClose}>
          <X size={16} />
        </button>
      </header>
      <div className="padded stack roomy">{children}</div>
    </dialog>
  );
}
