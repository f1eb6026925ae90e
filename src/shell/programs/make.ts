import type { Invocation } from '../invocation.ts';

type Target = { needs: string[]; recipe: string[] };

function targetsIn(makefile: string): Map<string, Target> {
  const targets = new Map<string, Target>();
  let current: Target | undefined;
  for (const line of makefile.replaceAll('\\\n', ' ').split('\n')) {
    if (line.startsWith('\t')) current?.recipe.push(line.replace(/^[\s@+-]+/, ''));
    const [, name, needs = '', command] = /^(\w[\w./-]*) *:(?![:=])([^;]*)(?:;(.*))?$/.exec(line) ?? [];
    if (!name) continue;
    current = { needs: needs.trim().split(/\s+/), recipe: command ? [command] : [] };
    targets.set(name, current);
  }
  return targets;
}

/** Follows the goals of a Makefile that the call itself supplies. A line with one of make's variables is left out. */
export function runMakefile(call: Invocation, file: string, goals: string[]): void {
  const targets = targetsIn(file === '-' || file === '/dev/stdin' ? call.stdin : (call.written(file) ?? ''));
  const reached = new Set(goals.length ? goals : [...targets.keys()].slice(0, 1));
  for (const name of reached) {
    const { needs = [], recipe = [] } = targets.get(name) ?? {};
    for (const need of needs) reached.add(need);
    for (const line of recipe) if (!line.replaceAll('$$', '').includes('$')) call.shell(line.replaceAll('$$', '$'));
  }
}
