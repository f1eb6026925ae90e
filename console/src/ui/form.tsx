import { cloneElement, type ReactElement, type ReactNode, type SubmitEvent, useId } from 'react';

export type Fields = Record<string, string | undefined>;

/** A list as it is typed, with commas or line ends between. */
export const itemsIn = (text = ''): string[] => text.split(/[,\n]/).flatMap((item) => item.trim() || []);

export function Form(props: { className?: string; onSubmit(fields: Fields): void; children: ReactNode }): ReactNode {
  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    event.stopPropagation();
    props.onSubmit(Object.fromEntries(new FormData(event.currentTarget)) as Fields);
  }
  return (
    <form className={props.className ?? 'stack'} onSubmit={submit}>
      {props.children}
    </form>
  );
}

interface FieldProps {
  label: string;
  hint?: string;
  children: ReactElement<{ id: string; 'aria-describedby'?: string }>;
}

export function Field({ label, hint, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, { id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
