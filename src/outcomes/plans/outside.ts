import type { Call } from '../../event/call.ts';
import type { Analysis, Effect, Statement } from '../../event/effect.ts';
import { firstMatch } from '../../guard/patterns.ts';
import type { Patterns } from '../../policy/schema.ts';
import type { Situation } from '../../session/decider.ts';
import { onlyLooks } from './only-looks.ts';

const WEB_CLIENT = /^(curl|wget|https?|xh)$/;
const SHELL = /^(ba|da|z)?sh$/;

type Scene = Pick<Situation, 'analysis' | 'place'>;
type Meets = (part: Partial<Analysis>) => boolean;

/** Each statement stands alone, so a planned command cannot bring another along. What a script runs goes with the script. */
function judgeStatements({ statements, effects }: Analysis, meets: Meets): { planned: boolean[]; unplanned?: string } {
  const programs = new Map(
    effects.flatMap((each) => (each.kind === 'run' ? [[each.statement, each.program] as const] : [])),
  );
  const allowedWeb = new Set(
    effects.filter((each) => each.kind === 'send' && meets({ effects: [each] })).map((each) => each.statement),
  );
  const planned: boolean[] = [];
  let owner = false;
  const opens = (at: number, program: string, { argv }: Statement): boolean =>
    SHELL.test(program) && /^-\w*c$/.test(argv[1] ?? '') && statements[at + 1]?.wrappers?.at(-1) === program;
  for (const [at, statement] of statements.entries()) {
    const program = programs.get(at) ?? '';
    const matches = meets({ statements: [statement] });
    if (!statement.script) owner = matches;
    planned.push(owner || matches);
    const isKnown =
      onlyLooks(statement, program) ||
      opens(at, program, statement) ||
      (WEB_CLIENT.test(program) && allowedWeb.has(at));
    if (!planned[at] && !isKnown) return { planned, unplanned: `the command ${program}` };
  }
  return { planned };
}

function changeOf(effect: Effect): string | undefined {
  if (effect.kind === 'write' || effect.kind === 'delete') return `a change to ${effect.path}`;
  if (effect.kind === 'send') return effect.carries ? `sending to ${effect.host ?? 'another host'}` : undefined;
  return ['discard', 'destroy', 'evaluate', 'signal'].includes(effect.kind) ? `its ${effect.kind} effect` : undefined;
}

/** The first side effect of a call that a plan does not name, in a few words. `scratch` are the host's own folders. */
export function outsideOf(
  plan: Patterns,
  call: Call,
  { analysis, place }: Scene,
  scratch: string[] = [],
): string | undefined {
  const meets: Meets = (part) =>
    firstMatch(plan, { tool: call.tool, analysis: { statements: [], effects: [], ...part } }, place.userHome) !==
    undefined;
  if (meets({})) return undefined;
  if (call.action.kind === 'tool') {
    const onlyReads = call.class === 'network' || analysis.tags?.every((tag) => tag === 'reads' || tag === 'harmless');
    return onlyReads ? undefined : `the tool ${call.tool}`;
  }
  if (analysis.unchecked) return 'a command that cannot be followed';
  const { planned, unplanned } = judgeStatements(analysis, meets);
  const isPlanned = (effect: Effect): boolean => {
    const path = effect.kind === 'write' || effect.kind === 'delete' ? effect.path : undefined;
    if (path && scratch.some((folder) => path.startsWith(`${folder}/`))) return true;
    // A command pattern sees no redirection, so the target of one in the call's own text is judged as a file.
    const isRedirected =
      effect.kind === 'write' && effect.redirected && !analysis.statements[effect.statement ?? -1]?.script;
    // A link inside the planned files must not lead out of them.
    return (
      (planned[effect.statement ?? -1] && !isRedirected) ||
      meets({ effects: [path ? ({ ...effect, alias: undefined } as Effect) : effect] })
    );
  };
  return unplanned ?? analysis.effects.filter((effect) => changeOf(effect) && !isPlanned(effect)).map(changeOf)[0];
}
