import { assign, deeper, type Frame } from './frame.ts';
import { matchesGlob } from './glob.ts';
import { LIMITS } from './limits.ts';
import { valuesOf } from './parameters.ts';
import type { AndOr, Case, For, If, SyntaxNode, TestExpression, While, Word } from './syntax.ts';
import { isKnown } from './unknowns.ts';
import { expandText, expandWord } from './words.ts';

const branch = (frame: Frame): Frame => deeper(frame, { conditional: true, decidesStatus: false });

/**
 * The value of a word in a script file, where it is certain. A script often holds many tasks and picks one by its
 * argument; the call's own text is judged whole, since the agent wrote every branch of it.
 */
function certain(word: Word | undefined, frame: Frame): string | undefined {
  if (!word || !frame.script || /[`(]/.test(word.text)) return undefined;
  const names = word.text.match(/(?<=\$\{?)\w+/g) ?? [];
  if (names.some((name) => frame.scope.rivals.has(name))) return undefined;
  const missing = (name: string): boolean => /^\d$/.test(name) && Number(name) >= frame.scope.args.length;
  if (/^"?\$\{?\d(:?-)?\}?"?$/.test(word.text) && names.every(missing)) return '';
  if (names.some((name) => !missing(name) && !isKnown(valuesOf(name, frame).join('')))) return undefined;
  const text = expandText(word, frame);
  return isKnown(text) && text.length < LIMITS.path / 16 ? text : undefined;
}

function compare(left: Word | undefined, operator: string, right: Word | undefined, frame: Frame): boolean | undefined {
  const [subject, pattern] = /^(==?|!=)$/.test(operator) ? [certain(left, frame), certain(right, frame)] : [];
  if (subject === undefined || pattern === undefined) return undefined;
  return matchesGlob(pattern, subject) === (operator !== '!=');
}

/** Whether a test holds, where that is certain. */
function truthOf(node: SyntaxNode | undefined, frame: Frame): boolean | undefined {
  if (node?.type === 'CompoundList')
    return node.commands.length === 1 ? truthOf(node.commands[0]?.command, frame) : undefined;
  if (node?.type === 'TestCommand' && node.expression.type === 'TestBinary') {
    return compare(node.expression.left, node.expression.operator, node.expression.right, frame);
  }
  if (node?.type !== 'Command' || node.name?.value !== '[' || node.args.length !== 4) return undefined;
  const [left, operator, right] = node.args.filter((arg) => arg.type === 'Word');
  return compare(left, operator?.value ?? '', right, frame);
}

export function runTest(test: TestExpression, frame: Frame): void {
  if (test.type === 'TestUnary') frame.trace.unknowns.vouchFor(expandText(test.operand, frame));
  else if (test.type === 'TestBinary') for (const word of [test.left, test.right]) expandText(word, frame);
  else if (test.type === 'TestLogical') for (const operand of test.operands) runTest(operand, deeper(frame));
  else runTest(test.type === 'TestNot' ? test.operand : test.expression, deeper(frame));
}

export function runAndOr({ commands, operators }: AndOr, frame: Frame): string {
  const lastOr = operators.lastIndexOf('||');
  const holds = truthOf(commands[0], frame);
  const skipped = holds !== undefined && operators.every((operator) => operator === (holds ? '||' : '&&'));
  const printed = (skipped ? commands.slice(0, 1) : commands).map((command, index) => {
    const decidesStatus = frame.decidesStatus && (lastOr < 0 || index > lastOr + 1);
    const afterTest = index > 0 && (operators[index - 1] === '||' || isTest(commands[index - 1]));
    return frame.shell.node(command, { ...frame, decidesStatus, conditional: frame.conditional || afterTest });
  });
  return printed.join('');
}

const isTest = (node: SyntaxNode | undefined): boolean =>
  node?.type === 'TestCommand' || (node?.type === 'Command' && /^(\[|test|false|grep)$/.test(node.name?.value ?? ''));

export function runIf(node: If, frame: Frame): string {
  const inner = branch(frame);
  let printed = '';
  for (const arm of [node, ...node.elif]) {
    const holds = truthOf(arm.clause, frame);
    printed += frame.shell.node(arm.clause, inner);
    if (holds !== false) printed += frame.shell.node(arm.then, inner);
    if (holds) return printed;
  }
  return node.else ? printed + frame.shell.node(node.else, inner) : printed;
}

export function runCase(node: Case, frame: Frame): string {
  const subject = certain(node.word, frame);
  expandText(node.word, frame);
  let printed = '';
  let falling = false;
  for (const { pattern, body, terminator } of node.items) {
    const patterns = pattern.map((word) => expandText(word, frame));
    const sure = subject !== undefined && patterns.every((text) => isKnown(text) && text.length < LIMITS.path / 16);
    if (sure && !falling && !patterns.some((text) => matchesGlob(text, subject))) continue;
    printed += frame.shell.node(body, branch(frame));
    falling = terminator === ';&';
    if (sure && (terminator ?? ';;') === ';;') break;
  }
  return printed;
}

export function runFor({ name, wordlist, body }: Pick<For, 'name' | 'wordlist' | 'body'>, frame: Frame): string {
  const values = wordlist?.flatMap((word) => expandWord(word, frame)) ?? frame.scope.args.slice(1);
  const inner = deeper(frame, { decidesStatus: false });
  const rounds = (values.length ? [...new Set(values)] : [frame.trace.unknowns.plain]).map((value) => {
    assign({ ...frame, conditional: false }, name.value, [value]);
    return frame.shell.node(body, inner);
  });
  return rounds.join('');
}

/** One round for each line that the loop may read, or for each argument that it shifts away. */
export function runWhile({ clause, body }: While, frame: Frame): string {
  const first = clause.commands[0]?.command;
  const reads = first?.type === 'Command' ? first.name?.value === 'read' : first?.type === 'AndOr';
  const lines = reads ? [...new Set(frame.stdin.split('\n').filter(Boolean))] : [];
  const round = (stdin: string): string => {
    const inner = deeper(frame, { stdin, decidesStatus: false });
    return frame.shell.node(clause, inner) + frame.shell.node(body, inner);
  };
  if (lines.length) return lines.map(round).join('');
  let printed = '';
  let before: number;
  do {
    before = frame.scope.args.length;
    printed += round(frame.stdin);
  } while (frame.scope.args.length < before && frame.scope.args.length > 1);
  return printed;
}
