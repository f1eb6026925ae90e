/** Where a credential stands in a text. */
export interface Secret {
  /** A format such as `github-token`, or the place that gave it away, such as `assignment`. Never content. */
  kind: string;
  start: number;
  end: number;
  /** The variable, flag or header that it was given to. */
  name?: string;
  /** The host of the URL that holds it. */
  host?: string;
}

/** The span of a value without the quotes around it. */
export function unquoted(value: string, end: number): Pick<Secret, 'start' | 'end'> {
  const quotes = value.length > 1 && /^["'`]/.test(value) && value.at(-1) === value[0] ? 1 : 0;
  return { start: end - value.length + quotes, end: end - quotes };
}

const REFERENCE = /^(?:\$(?:[{(]|(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d)$|env:)|\{\{|%\w+%$|<[\w -]+>$|\[redacted|\*+$)/;

/** Whether a value only points at a secret, as `$TOKEN`, `{{ token }}` and `<your key>` do. */
export const isReference = (value: string): boolean => value === '' || REFERENCE.test(value);
