/** A parameter's value by its name. */
export type Values = Readonly<Record<string, string>>;

/** `{name}`, but not the shell's `${name}`. */
const PLACEHOLDER = /(?<!\$)\{([A-Za-z]\w*)\}/g;

export interface Placeholder {
  name: string;
  at: number;
}

/** Every `{name}` in a text, whether or not the contract has such a parameter. */
export const placeholdersIn = (text: string): Placeholder[] =>
  Array.from(text.matchAll(PLACEHOLDER), ({ 1: name = '', index }) => ({ name, at: index }));

/** Puts each value in its place, in one pass, so that a value is never read as a placeholder. Other braces stay. */
export function fill(
  text: string,
  values: Values,
  encode: (value: string, place: Placeholder) => string = (value) => value,
): string {
  return text.replace(PLACEHOLDER, (whole, name: string, at: number) =>
    Object.hasOwn(values, name) ? encode(values[name] ?? '', { name, at }) : whole,
  );
}

/** The same value for each of the names. */
export const valuesFor = (names: readonly string[] = [], value: string): Values =>
  Object.fromEntries(names.map((name) => [name, value]));
