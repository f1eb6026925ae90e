/** For a look that may fail without harm: the caller has a right answer for "could not be read". */
export function ifPossible<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
