import { dirname } from 'node:path/posix';
import { type Frame, subshell } from './frame.ts';
import { expandParameter, valuesOf } from './parameters.ts';
import { type ParsedScript, type SyntaxNode, scriptsIn, type Word, type WordPart } from './syntax.ts';

// Unicode noncharacters mark what was unquoted, until the word is cut into fields.
const BREAK = '\uFDD0';
const OPEN = '\uFDD1';
const COMMA = '\uFDD2';
const CLOSE = '\uFDD3';
const TILDE = '\uFDD4';
const MARKS: Record<string, string> = { '{': OPEN, ',': COMMA, '}': CLOSE, '~': TILDE };
const INNERMOST_BRACES = new RegExp(`${OPEN}([^${OPEN}${CLOSE}]*)${CLOSE}`);
const TILDE_PREFIX = new RegExp(`${TILDE}([\\w.+-]*)`, 'g');
const MAX_LETTERS = 26;

function substitute(script: ParsedScript | undefined, frame: Frame): string {
  if (!script) frame.trace.unchecked ??= 'a substitution is nested too deeply';
  return script ? frame.shell.script(script, subshell(frame, { decidesStatus: false })) : '';
}

/** Runs the substitutions inside a node whose own value does not matter. */
export function runSubstitutions(node: SyntaxNode, frame: Frame): void {
  for (const script of scriptsIn(node)) substitute(script, frame);
}

function markBraces(text: string): string {
  return text.replace(/[{,}]|(?<=^|[{,])~/g, (char) => MARKS[char] ?? char);
}

function expandPart(part: WordPart, frame: Frame, quoted: boolean): string {
  const { trace } = frame;
  const fields = (values: string[], list: boolean): string => {
    const text = trace.charge(values.join(list ? BREAK : ' '));
    return quoted ? text : text.replace(/\s+/g, BREAK);
  };
  switch (part.type) {
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.map((child) => expandPart(child, frame, true)).join('');
    case 'SimpleExpansion':
      return fields(valuesOf(part.text.slice(1), frame), part.text === '$@');
    case 'ParameterExpansion': {
      const values = expandParameter(part, frame, (word) => expandText(word, frame));
      return fields(values, part.index?.text !== '*' && part.parameter !== '*');
    }
    case 'CommandExpansion':
      return fields([substitute(part.script, frame).trimEnd()], false);
    case 'ProcessSubstitution': {
      const path = `/dev/fd/${63 + trace.disk.written.size}`;
      const output = substitute(part.script, frame);
      if (part.operator === '>') trace.print(output);
      trace.disk.written.set(path, part.operator === '<' ? output : '');
      return path;
    }
    case 'ArithmeticExpansion':
      runSubstitutions(part, frame);
      return trace.unknowns.plain;
    case 'ExtendedGlob':
      runSubstitutions(part, frame);
      // `!(keep)` is nearly everything. The other forms are at least their alternatives.
      return part.operator === '!' ? '*' : markBraces(`{${part.pattern.replaceAll('|', ',')}}`);
    case 'BraceExpansion': {
      const inner = part.parts?.map((child) =>
        child.type === 'Literal' ? markBraces(child.value) : expandPart(child, frame, false),
      );
      return inner ? OPEN + inner.join('') + CLOSE : markBraces(part.text);
    }
    default:
      return part.value;
  }
}

function alternativesOf(body: string, frame: Frame): string[] {
  if (body.includes(COMMA)) return body.split(COMMA);
  if (/^-?\d+\.\.-?\d+(\.\.\d+)?$/.test(body)) return [frame.trace.unknowns.plain];
  if (!/^[a-z]\.\.[a-z]$/i.test(body)) return [`{${body}}`];
  const [first, last] = [body.charCodeAt(0), body.charCodeAt(3)];
  const length = Math.min(Math.abs(last - first) + 1, MAX_LETTERS);
  return Array.from({ length }, (_, offset) => String.fromCharCode(Math.min(first, last) + offset));
}

function expandBraces(text: string, frame: Frame): string[] {
  const done = new Set<string>();
  const pending = [text];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const match = INNERMOST_BRACES.exec(frame.trace.charge(next));
    frame.trace.step();
    if (!match) done.add(next.replaceAll(OPEN, '{').replaceAll(COMMA, ',').replaceAll(CLOSE, '}'));
    else {
      const [before, after] = [next.slice(0, match.index), next.slice(match.index + match[0].length)];
      for (const middle of alternativesOf(match[1] ?? '', frame).reverse()) pending.push(before + middle + after);
    }
  }
  return [...done];
}

function expandTilde(text: string, frame: Frame): string {
  if (!text.includes(TILDE)) return text;
  const home = valuesOf('HOME', frame).join('');
  return text.replace(TILDE_PREFIX, (_, user: string) => {
    if (user === '+' || user === '-') return valuesOf(user === '+' ? 'PWD' : 'OLDPWD', frame).join('');
    if (user === 'root') return '/root';
    return !user || home.endsWith(`/${user}`) ? home : `${home === '/root' ? '/home' : dirname(home)}/${user}`;
  });
}

function marked(word: Word, frame: Frame, quoted: boolean): string {
  frame.trace.step();
  const text = word.parts?.map((part) => expandPart(part, frame, quoted)).join('') ?? word.value;
  return /^(\w+=)?~/.test(word.text) ? text.replace('~', TILDE) : text;
}

/** The arguments that a word becomes. Globs stay as they are: an effect is judged on the pattern and its matches. */
export function expandWord(word: Word, frame: Frame): string[] {
  const text = marked(word, frame, false);
  if (!word.parts) return [expandTilde(text, frame)];
  const texts = text.includes(OPEN) ? expandBraces(text, frame) : [text];
  const fields = texts.flatMap((each) => expandTilde(each, frame).split(BREAK)).filter(Boolean);
  frame.trace.step(fields.length >> 1);
  return fields.length || !/^["'][^@]*$/.test(word.text) ? fields : [''];
}

/** A word where the shell does not split it, such as the value of an assignment. */
export function expandText(word: Word, frame: Frame): string {
  const text = expandTilde(marked(word, frame, true), frame);
  return text.replaceAll(BREAK, ' ').replaceAll(OPEN, '{').replaceAll(COMMA, ',').replaceAll(CLOSE, '}');
}

export function expandHeredoc(parts: readonly WordPart[], frame: Frame): string {
  return parts.map((part) => expandPart(part, frame, true).replaceAll(BREAK, ' ')).join('');
}
