// Whether a call sets off a contract, and which values it gives.
import type { Call } from '../../event/call.ts';
import type { Statement } from '../../event/effect.ts';
import { asObject } from '../../event/json.ts';
import { firstMatch } from '../../guard/patterns.ts';
import type { Contract } from '../../policy/contract.ts';
import { fill, type Values, valuesFor } from '../../policy/placeholders.ts';
import type { Situation } from '../../session/decider.ts';

const MAX_CAPTURED_LINE = 2000;
/** Stands for a space inside one argument, so that a parameter takes the argument whole. */
const INNER_SPACE = '\0';
const REHEARSAL = /^--(help|version|dry-run(=(client|server|true))?)$/;

const isRehearsal = ({ argv }: Statement): boolean =>
  argv.some((arg) => REHEARSAL.test(arg) && (arg !== '--version' || argv.length === 2));

/** Each piece between two `*` is found once, from the left, so no pattern is slow. */
function capture(pattern: string, params: string[], line: string): Values | undefined {
  const pieces = pattern.replace(/\s+/g, ' ').split('*');
  const values: Record<string, string> = {};
  let at = 0;
  for (const [index, piece] of pieces.entries()) {
    const names: string[] = [];
    const marked = fill(piece, valuesFor(params, ''), (_, { name }) => (names.push(name) ? INNER_SPACE : ''));
    const source = marked.replace(/[.+?^${}()|[\]\\]/g, '\\$&').replaceAll(INNER_SPACE, '(\\S+)');
    const finder = new RegExp(index === pieces.length - 1 ? `${source}$` : source, index === 0 ? 'y' : 'g');
    finder.lastIndex = at;
    const found = finder.exec(line);
    if (!found) return undefined;
    for (const [nth, name] of names.entries()) values[name] = (found[nth + 1] ?? '').replaceAll(INNER_SPACE, ' ');
    at = finder.lastIndex;
  }
  // What the shell would have put in place of a variable is not known.
  return Object.fromEntries(Object.entries(values).filter(([, value]) => !/[$`]/.test(value)));
}

function captured({ params = [], triggers }: Contract, { argv, forms }: Statement): Values {
  const spaced = argv.filter((arg) => arg.includes(' '));
  const lines = forms
    .filter((form) => form.length <= MAX_CAPTURED_LINE)
    .map((form) => spaced.reduce((line, arg) => line.replace(arg, () => arg.replaceAll(' ', INNER_SPACE)), form));
  const all = (triggers?.commands ?? []).flatMap((pattern) => lines.map((line) => capture(pattern, params, line)));
  return Object.assign({}, ...all.reverse());
}

function fromInput({ params = [] }: Contract, { action, input }: Call): Values {
  const given = Object.entries(action.kind === 'shell' ? {} : asObject(input));
  const plain = given.filter(
    ([name, value]) => params.includes(name) && value !== undefined && typeof value !== 'object',
  );
  return Object.fromEntries(plain.map(([name, value]) => [name, String(value)]));
}

/** The values for each time that the call sets the contract off. */
export function triggersOf(
  contract: Contract,
  call: Call,
  { analysis, place }: Pick<Situation, 'analysis' | 'place'>,
): Values[] {
  if (!contract.triggers) return [];
  const { commands = [], ...others } = contract.triggers;
  const wildcards = { commands: commands.map((pattern) => fill(pattern, valuesFor(contract.params, '*'))) };
  const meets = (statement: Statement): boolean =>
    firstMatch(wildcards, { tool: call.tool, analysis: { statements: [statement], effects: [] } }, place.userHome) !==
    undefined;
  const statements = analysis.statements.filter((statement) => meets(statement) && !isRehearsal(statement));
  if (statements.length > 0) return statements.map((statement) => captured(contract, statement));
  // Reading a file brings no outcome about.
  const effects = analysis.effects.filter(({ kind }) => kind !== 'read');
  return firstMatch(others, { tool: call.tool, analysis: { ...analysis, effects } }, place.userHome)
    ? [fromInput(contract, call)]
    : [];
}
