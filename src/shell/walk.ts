import { runAndOr, runCase, runFor, runIf, runTest, runWhile } from './branches.ts';
import { deeper, type Frame, subshell } from './frame.ts';
import { redirected } from './redirect.ts';
import { noteForkBomb, runSimpleCommand } from './simple-command.ts';
import { type ListItem, type ParsedScript, type Pipeline, parseScript, type SyntaxNode } from './syntax.ts';
import { runSubstitutions } from './words.ts';

function runList(items: readonly ListItem[], frame: Frame): string {
  const printed = items.map(({ command, background }, index) => {
    const exits = frame.scope.options.has('errexit') && command.type !== 'AndOr';
    const decidesStatus = frame.decidesStatus && !background && (exits || index === items.length - 1);
    return runNode(command, background ? subshell(frame, { decidesStatus }) : { ...frame, decidesStatus });
  });
  return frame.trace.charge(printed.join(''));
}

function runPipeline({ commands, prefixes }: Pipeline, frame: Frame): string {
  const plain = frame.decidesStatus && !prefixes.some(({ type }) => type === 'Negation');
  noteForkBomb(commands, frame);
  return commands.reduce((stdin, command, index) => {
    const decidesStatus = plain && (index === commands.length - 1 || frame.scope.options.has('pipefail'));
    return runNode(command, (commands.length > 1 ? subshell : deeper)(frame, { stdin, decidesStatus }));
  }, frame.stdin);
}

/** Follows one piece of syntax as the shell would run it, and gives what it would print. */
export function runNode(node: SyntaxNode, frame: Frame): string {
  frame.trace.step();
  switch (node.type) {
    case 'Command':
      return runSimpleCommand(node, frame);
    case 'CompoundList':
      return runList(node.commands, frame);
    case 'AndOr':
      return runAndOr(node, frame);
    case 'Pipeline':
      return runPipeline(node, frame);
    case 'Redirected':
      return redirected(node.redirects, frame, (inner) => runNode(node.command, inner));
    case 'BraceGroup':
      return runNode(node.body, deeper(frame));
    case 'Subshell':
      return runNode(node.body, subshell(frame));
    case 'Coproc':
      return runNode(node.body, subshell(frame, { decidesStatus: false }));
    case 'If':
      return runIf(node, frame);
    case 'Case':
      return runCase(node, frame);
    case 'For':
    case 'Select':
      return runFor(node, frame);
    case 'While':
      return runWhile(node, frame);
    case 'ArithmeticFor':
      for (const part of [node.initialize, node.test, node.update]) if (part) runSubstitutions(part, frame);
      return runNode(node.body, deeper(frame, { decidesStatus: false }));
    case 'Function':
      frame.scope.functions.set(node.name.value, node.body);
      return '';
    case 'TestCommand':
      runTest(node.expression, frame);
      return '';
    default:
      runSubstitutions(node, frame);
      return '';
  }
}

export function runScript(source: string | ParsedScript, frame: Frame): string {
  const { trace } = frame;
  const script = typeof source === 'string' ? parseScript(trace.charge(source)) : source;
  const printed = runList(script.commands, deeper(frame));
  if (script.errors?.length) trace.unchecked ??= `${frame.script ?? 'it'} has a syntax error that hides what would run`;
  return printed;
}
