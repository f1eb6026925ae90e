import { basename } from 'node:path/posix';
import { forEachChild, parse, type SyntaxNode } from 'unbash';
import type { Analysis } from '../event/effect.ts';

/** The simple commands of a script. */
export function analyseCommand(command: string, cwd: string): Analysis {
  const analysis: Analysis = { statements: [], effects: [] };
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Command' && node.name) {
      const args = node.args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text));
      const program = basename(node.name.value);
      const forms = [...new Set([node.name.value, program])].map((name) => [name, ...args].join(' '));
      analysis.effects.push({ kind: 'run', program, statement: analysis.statements.length });
      analysis.statements.push({ argv: [node.name.value, ...args], forms, cwd, wrappers: [] });
    }
    forEachChild(node, visit);
  };
  const script = parse(command);
  visit(script);
  return script.errors?.length ? { ...analysis, unchecked: 'it has a syntax error' } : analysis;
}
