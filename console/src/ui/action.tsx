import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Dialog } from './dialog.tsx';
import { type Fields, Form } from './form.tsx';
import { Problem } from './problem.tsx';

interface Props<Result> {
  /** Of the button that opens it. */
  label: string;
  look?: string;
  title: string;
  submit: string;
  danger?: boolean;
  act(fields: Fields): Promise<Result>;
  /** Takes the form's place, for what is shown only once. Without it, the dialog closes. */
  shown?(result: Result): ReactNode;
  children: ReactNode;
}

function ActionDialog<Result>({
  title,
  submit,
  danger,
  act,
  shown,
  children,
  close,
}: Props<Result> & { close(): void }): ReactNode {
  const { mutate, data, isPending, error } = useMutation({ mutationFn: act, onSuccess: () => shown || close() });
  return (
    <Dialog title={title} onClose={close}>
      {shown && data ? (
        <>
          {shown(data)}
          <div className="cluster end">
            <button type="button" className="primary" onClick={close}>
              Done
            </button>
          </div>
        </>
      ) : (
        <Form onSubmit={(fields) => mutate(fields)}>
          {children}
          <Problem error={error} />
          <div className="cluster end">
            <button type="button" onClick={close}>
              Cancel
            </button>
            <button type="submit" className={danger ? 'danger' : 'primary'} disabled={isPending}>
              {submit}
            </button>
          </div>
        </Form>
      )}
    </Dialog>
  );
}

/** A button that asks before it acts. */
export function Action<Result>(props: Props<Result>): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className={props.look ?? 'small'} onClick={() => setOpen(true)}>
        {props.label}
      </button>
      {open && <ActionDialog {...props} close={() => setOpen(false)} />}
    </>
  );
}
