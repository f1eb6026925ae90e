import { Args, dropWhile } from '../args.ts';
import type { Invocation, Programs } from '../invocation.ts';
import { runForEach } from './wrappers.ts';

const RUNS = /^-(exec|execdir|ok|okdir)$/;
const NARROWS = /^-(i?regex|[mac](time|min)|newer\w*|size|empty|user|group|perm|inum|samefile|links|xtype)$/;

/** The names that the tests of a `find` select, as globs. Tests that only leave files out are passed over. */
function namesSelected(tests: string[], unknown: string): string[] {
  const names = tests.flatMap((test, at) => {
    const leftOut =
      /^(!|-not)$/.test(tests[at - 1] ?? '') || (tests[at + 2] === '-prune' && /^-or?$/.test(tests[at + 3] ?? ''));
    if (leftOut || !/^-i?(name|path|wholename)$/.test(test)) return [];
    return (tests[at + 1] ?? '').replace(/^(\.|\*)\//, '');
  });
  const narrowed = tests.some((test, at) => NARROWS.test(test) || (test === '-type' && tests[at + 1] === 'l'));
  return names.length ? names.map((name) => (narrowed && name === '*' ? unknown : name)) : [narrowed ? unknown : '*'];
}

function find(call: Invocation): string {
  const words = dropWhile(call.args, (arg) => /^-[HLPEx]$/.test(arg));
  const firstTest = words.findIndex((word) => /^[-(!]/.test(word));
  const roots = firstTest < 0 ? words : words.slice(0, firstTest);
  const tests: string[] = [];
  const commands: string[][] = [];
  let command: string[] | undefined;
  for (const word of words.slice(roots.length)) {
    if (!command && RUNS.test(word)) {
      command = [];
      commands.push(command);
    } else if (command && (word === ';' || (word === '+' && command.at(-1) === '{}'))) command = undefined;
    else (command ?? tests).push(word);
  }
  const depth = tests.includes('-maxdepth') ? tests[tests.indexOf('-maxdepth') + 1] : undefined;
  const names = namesSelected(tests, call.unknowns.plain);
  call.frame.trace.step(roots.length * names.length);
  const found = (roots.length ? roots : ['.']).flatMap((root) => {
    call.name(root);
    return depth === '0' ? root : names.map((name) => `${root}/${depth === '1' ? '' : '**/'}${name}`);
  });
  if (tests.includes('-delete')) for (const path of found) call.delete(path, { recursive: path.endsWith('/*') });
  const printed = commands.map((each) => runForEach(call, each, '{}', found));
  return commands.length ? printed.join('') : `${found.join('\n')}\n`;
}

function fd(call: Invocation): string {
  const at = call.args.findIndex((arg) => /^(-x|-X|--exec|--exec-batch)$/.test(arg));
  const args = new Args(
    at < 0 ? call.args : call.args.slice(0, at),
    '-e -t -d -E --extension --type --max-depth --exclude',
  );
  const [pattern = '.', ...roots] = args.operands;
  const extension = args.value('-e --extension');
  const literal = args.has('-g --glob') ? pattern : `${call.unknowns.plain}${pattern.replace(/[^\w.-]/g, '')}`;
  const name = extension ? `*.${extension}` : /^\.?$/.test(pattern) ? '*' : literal;
  const found = (roots.length ? roots : ['.']).map((root) => `${root}/**/${name}`);
  const command = call.args.slice(at + 1).filter((word) => word !== ';');
  if (at < 0) return `${found.join('\n')}\n`;
  return runForEach(call, command.join().includes('{}') ? command : [...command, '{}'], '{}', found);
}

/** Programs that walk folders. What they find stands as a glob, in which `**` is any depth. */
export const FIND: Programs = { 'find gfind': find, 'fd fdfind': fd };
