import type { Analysis, Effect } from '../event/effect.ts';
import type { Patterns } from '../policy/schema.ts';

/** `*` matches anything; all else is literal. No backtracking, so no pattern is slow. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const [head = '', ...rest] = pattern.split('*');
  const tail = rest.pop();
  if (tail === undefined) return text === pattern;
  if (!text.startsWith(head)) return false;
  let at = head.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, at);
    if (found === -1) return false;
    at = found + piece.length;
  }
  return text.length - tail.length >= at && text.endsWith(tail);
}

const foldPath = (path: string): string => path.replaceAll('\\', '/').normalize().toLowerCase();

/** Without `/` a pattern matches the name; with `/`, the end of the path. A final `/` takes in all below. */
export function matchesFile(pattern: string, path: string, userHome: string): boolean {
  const wanted = foldPath(pattern.replace(/^~(?=\/)/, () => userHome)).replace(/^(\.\/|\*\*\/)+/, '');
  const folded = foldPath(path);
  if (!wanted.includes('/')) return matchesWildcard(wanted, folded.slice(folded.lastIndexOf('/') + 1));
  const ending = `*${wanted.startsWith('/') ? '' : '/'}${wanted.replace(/\/$/, '/*')}`;
  const spellings = new Set([ending, ending.replaceAll('/**/', '/')]);
  // A folder as a whole meets a pattern for everything in it.
  return [...spellings].some((each) => matchesWildcard(each, `/${folded}`) || matchesWildcard(each, `/${folded}/`));
}

/** A pattern matches the host; one with a port or a path must match those too. */
export function matchesWeb(pattern: string, { host, url = '' }: { host?: string; url?: string }): boolean {
  if (host === undefined) return false;
  const [authority = '', ...path] = pattern
    .toLowerCase()
    .replace(/^[a-z*]+:\/\/|\/$/g, '')
    .split('/');
  const parsed = [url, `http://${url}`].find((each) => /^\w+:\/\//.test(each) && URL.canParse(each));
  const { port = '', pathname = '/', protocol = '' } = parsed ? new URL(parsed) : {};
  const name = host.toLowerCase().replace(/\.$/, '');
  const withPort = `${name}:${port || (protocol === 'https:' ? 443 : 80)}`;
  if (!matchesWildcard(authority, /:\d+$/.test(authority) ? withPort : name)) return false;
  return path.length === 0 || matchesWildcard(`/${path.join('/')}`, pathname.toLowerCase());
}

function pathsOf(effect: Effect): string[] {
  if (effect.kind !== 'read' && effect.kind !== 'write' && effect.kind !== 'delete') return [];
  return effect.alias ? [effect.path, effect.alias] : [effect.path];
}

export interface Match {
  kind: keyof Patterns;
  pattern: string;
}

/** The first of the patterns that a call meets. */
export function firstMatch(
  patterns: Patterns,
  call: { tool: string; analysis: Analysis },
  userHome: string,
): Match | undefined {
  const { statements, effects } = call.analysis;
  const tests: Record<keyof Patterns, (pattern: string) => boolean> = {
    commands(pattern) {
      const spaced = pattern.replace(/\s+/g, ' ');
      // A statement has its `~` expanded, unless it was quoted.
      const spellings = [...new Set([spaced, spaced.replace(/(?<=^| )~(?=[/ ]|$)/g, () => userHome)])];
      return statements.some(({ forms }) =>
        forms.some((form) => spellings.some((each) => matchesWildcard(each, form))),
      );
    },
    files: (pattern) => effects.flatMap(pathsOf).some((path) => matchesFile(pattern, path, userHome)),
    web: (pattern) => effects.some((effect) => effect.kind === 'send' && matchesWeb(pattern, effect)),
    tools: (pattern) => matchesWildcard(pattern, call.tool),
  };
  for (const kind of ['commands', 'files', 'web', 'tools'] as const) {
    const pattern = patterns[kind]?.find(tests[kind]);
    if (pattern !== undefined) return { kind, pattern };
  }
  return undefined;
}
