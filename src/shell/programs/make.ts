import { STDIN } from '../access.ts';
import type { Invocation } from '../invocation.ts';

type Target = { needs: string[]; recipe: string[] };

const VALUED = '-C -f -I -o -W --directory --file --makefile';
const RULE = /^([^:=#\t][^:=#]*)::?(?![:=])([^;#]*)(?:;(.*))?/;
const USUAL_NAMES = ['GNUmakefile', 'makefile', 'Makefile'];

function targetsIn(makefile: string): Map<string, Target> {
  const targets = new Map<string, Target>();
  let current: Target[] = [];
  for (const line of makefile.replaceAll('\\\n', ' ').split('\n')) {
    const [, names, needs = '', inline] = RULE.exec(line) ?? [];
    if (names) {
      // A rule for very many targets would make the work grow with the square of the text.
      const named = names.trim().split(/\s+/, 20);
      current = named.map((name) => targets.get(name) ?? { needs: [], recipe: [] });
      for (const [at, name] of named.entries()) targets.set(name, current[at] as Target);
    }
    const command = line.startsWith('\t') ? line : inline;
    for (const target of current) {
      if (names) target.needs.push(needs);
      if (command) target.recipe.push(command.replace(/^[\s@+-]+/, ''));
    }
  }
  return targets;
}

const defaultGoal = (makefile: string, targets: Map<string, Target>): string | undefined =>
  /^\.DEFAULT_GOAL *[:?]?= *(\S+)/m.exec(makefile)?.[1] ?? [...targets.keys()].find((name) => !/^\.|%/.test(name));

/** The goals on make's command line. The number after `-j` is optional, and so is read as an operand. */
export const goalsOf = (call: Invocation): string[] =>
  call.parse(VALUED).operands.filter((operand) => !/=|^\d+$/.test(operand));

/** Follows a Makefile that the call itself supplies. A line with one of make's variables is left out. */
export function runMakefile(call: Invocation): void {
  const args = call.parse(VALUED);
  const place = call.with({ cwd: args.value('-C --directory') });
  const file = args.value('-f --file --makefile') ?? USUAL_NAMES.find((name) => place.written(name)) ?? '';
  const makefile = STDIN.test(file) ? call.stdin : (place.written(file) ?? '');
  const targets = targetsIn(makefile);
  const goals = goalsOf(call);
  const reached = new Set(goals.length > 0 ? goals : [defaultGoal(makefile, targets) ?? '']);
  for (const name of reached) {
    const { needs = [], recipe = [] } = targets.get(name) ?? {};
    for (const need of needs.join(' ').split(/\s+/)) reached.add(need);
    for (const line of recipe) if (!line.replaceAll('$$', '').includes('$')) place.shell(line.replaceAll('$$', '$'));
  }
}
