export const isGlob = (text: string): boolean => /[*?[]/.test(text);

/** How many characters of the pattern, from `at`, match one character: 0 when they do not. */
function step(pattern: string, at: number, char: string): number {
  const close = pattern[at] === '[' ? pattern.indexOf(']', at + 2) : -1;
  if (close < 0) return pattern[at] === '?' || pattern[at] === char ? 1 : 0;
  const negated = pattern[at + 1] === '!' || pattern[at + 1] === '^';
  const members = pattern.slice(at + (negated ? 2 : 1), close).match(/.-.|./gs) ?? [];
  const found = members.some((member) => char >= member.charAt(0) && char <= member.slice(-1));
  return found === negated ? 0 : close - at + 1;
}

/** Matches `*`, `?` and `[...]` against a whole text. Only the last `*` is ever retried, so no pattern can stall it. */
export function matchesGlob(pattern: string, text: string): boolean {
  let [at, index, star, retry] = [0, 0, -1, 0];
  while (index < text.length) {
    if (pattern[at] === '*') {
      [star, retry] = [++at, index];
      continue;
    }
    const length = step(pattern, at, text.charAt(index));
    if (length) [at, index] = [at + length, index + 1];
    else if (star < 0) return false;
    else [at, index] = [star, ++retry];
  }
  return /^\**$/.test(pattern.slice(at));
}

/** As the shell matches one name: a leading dot has to be spelled out. */
export function matchesName(pattern: string, name: string): boolean {
  if (pattern === name) return true;
  return isGlob(pattern) && (name[0] !== '.' || pattern[0] === '.') && matchesGlob(pattern, name);
}

export const segmentsOf = (path: string): string[] => path.split('/').filter(Boolean);

export const isWithin = (path: string, folder: string): boolean =>
  path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/' || folder === '/');

/** How a target, which may be a glob, stands to a path: it is the path, a folder above it, or something below it. */
export function relate(target: string, path: string): 'same' | 'above' | 'below' | undefined {
  if (!isGlob(target)) {
    if (target === path) return 'same';
    if (isWithin(path, target)) return 'above';
    return isWithin(target, path) ? 'below' : undefined;
  }
  const [patterns, names] = [segmentsOf(target), segmentsOf(path)];
  for (const [index, pattern] of patterns.entries()) {
    const name = names[index];
    if (name === undefined) return 'below';
    if (pattern === '**') {
      const found = names.slice(index).findLastIndex((deeper) => matchesName(patterns.at(-1) ?? '', deeper));
      if (found < 0) return undefined;
      return index + found === names.length - 1 ? 'same' : 'above';
    }
    if (!matchesName(pattern, name)) return undefined;
  }
  return patterns.length === names.length ? 'same' : 'above';
}
