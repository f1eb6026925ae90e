import type { ReactNode } from 'react';

interface Props {
  label: string;
  /** Labels, by value. */
  options: Record<string, string>;
  value: string;
  onChange(value: string): void;
}

/** One of a few, all in view. */
export function Choice({ label, options, value, onChange }: Props): ReactNode {
  return (
    <fieldset className="choice" aria-label={label}>
      {Object.entries(options).map(([each, text]) => (
        <button key={each} type="button" aria-pressed={each === value} onClick={() => onChange(each)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function Select({ label, options, value, onChange }: Props): ReactNode {
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
      {Object.entries(Object.hasOwn(options, value) ? options : { ...options, [value]: value }).map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
}
