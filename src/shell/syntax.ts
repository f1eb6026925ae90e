// The one place that knows the parser.
import { forEachChild, type ParsedScript, parse, type SyntaxNode } from 'unbash';
import { LIMITS, LimitPassed } from './limits.ts';

export type {
  AndOr,
  Assignment,
  Case,
  Command,
  For,
  If,
  ParameterExpansionPart,
  ParsedScript,
  Pipeline,
  Redirection,
  Statement as ListItem,
  SyntaxNode,
  TestExpression,
  While,
  Word,
  WordPart,
} from 'unbash';

export function parseScript(text: string): ParsedScript {
  if (text.length > LIMITS.length) throw new LimitPassed(`it is longer than ${LIMITS.length} characters`);
  if (text.length > LIMITS.openings && unclosedOpenings(text) > LIMITS.openings) {
    throw new LimitPassed('it opens too many brackets');
  }
  return parse(text);
}

function unclosedOpenings(text: string): number {
  let [open, most] = [0, 0];
  for (const [bracket] of text.matchAll(/[()[\]{}]/g)) {
    open = '([{'.includes(bracket) ? open + 1 : Math.max(0, open - 1);
    most = Math.max(most, open);
  }
  return most;
}

/** The outermost scripts inside a node, such as the substitutions of an arithmetic expression. */
export function scriptsIn(node: SyntaxNode): ParsedScript[] {
  const scripts: ParsedScript[] = [];
  const pending = [node];
  for (const next of pending) forEachChild(next, (child) => (child.type === 'Script' ? scripts : pending).push(child));
  return scripts;
}
