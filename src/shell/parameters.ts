import { assign, type Frame } from './frame.ts';
import { isGlob, matchesGlob } from './glob.ts';
import type { ParameterExpansionPart, Word } from './syntax.ts';
import { isGlimpse, isKnown } from './unknowns.ts';

/** Variables that are never empty, though their values cannot be known. */
const ALWAYS_SET = /^([$?!_-]|RANDOM|PPID|BASHPID|E?UID|SECONDS|LINENO|HOSTNAME|SHELL|PATH)$/;
const MAX_TRIMMED = 300;

export function valuesOf(name: string, { scope, trace }: Frame): string[] {
  if (name === '@' || name === '*') return scope.args.slice(1);
  if (name === '#') return [String(scope.args.length - 1)];
  if (name === 'PWD') return [scope.cwd];
  const known = /^\d+$/.test(name) ? scope.args.slice(Number(name), Number(name) + 1) : scope.variables.get(name);
  if (known?.length || scope.variables.has(name)) return known ?? [];
  const unknown = trace.unknowns.variable(name);
  if (ALWAYS_SET.test(name) || scope.options.has('nounset')) trace.unknowns.vouchFor(unknown);
  return [unknown];
}

function trimmed(value: string, operator: string, pattern: string): string {
  const lengths = Array.from({ length: value.length + 1 }, (_, length) => length);
  if (operator.length === 2) lengths.reverse();
  const fromStart = operator.startsWith('#');
  const end = (length: number): string => (fromStart ? value.slice(0, length) : value.slice(value.length - length));
  const length = lengths.find((candidate) => matchesGlob(pattern, end(candidate))) ?? 0;
  return fromStart ? value.slice(length) : value.slice(0, value.length - length);
}

function withDefault(name: string, values: string[], operator: string, operand: string, frame: Frame): string[] {
  const { unknowns } = frame.trace;
  const value = values.join(' ');
  if (operator.endsWith('+')) return [value && operand];
  if (operator.endsWith('?')) {
    unknowns.vouchFor(value);
    return value ? values : [unknowns.plain];
  }
  // An unseen variable is taken to be unset, unless its name says that it holds a secret.
  const unseen = value === unknowns.variable(name) && !unknowns.sourcesOf(value).length;
  const applies = value ? unseen && operand !== '' : operator.startsWith(':');
  if (applies && operator.endsWith('=')) assign(frame, name, [operand]);
  if (!value && !operand && !frame.scope.variables.has(name)) return [];
  return applies ? [operand] : values;
}

/** The values of `${...}`. `text` expands a word inside it. */
export function expandParameter(part: ParameterExpansionPart, frame: Frame, text: (word: Word) => string): string[] {
  const { unknowns } = frame.trace;
  const { parameter, operation, prefix } = part;
  const index = part.index && text(part.index);
  let values = valuesOf(parameter, frame);
  if (prefix === '!') values = /^\w+$/.test(values[0] ?? '') ? valuesOf(values[0] ?? '', frame) : [unknowns.plain];
  if (index && /^\d+$/.test(index) && values.length > 1) values = values.slice(Number(index), Number(index) + 1);
  const derived = (): string[] => [unknowns.derive(values.join(''))];
  if (prefix === '#') return [unknowns.plain];
  switch (operation?.type) {
    case undefined:
      return values;
    case 'Default':
      return withDefault(parameter, values, operation.operator, text(operation.operand), frame);
    case 'Remove': {
      const pattern = text(operation.operand);
      frame.trace.step((values.join('').length * pattern.length) >> 5);
      const short = values.every((value) => value.length <= MAX_TRIMMED);
      return short ? values.map((value) => trimmed(value, operation.operator, pattern)) : derived();
    }
    case 'Replace': {
      const [pattern, replacement] = [text(operation.pattern), text(operation.replacement)];
      if (!pattern || isGlob(pattern) || !isKnown(values.join('')) || !/^\/+$/.test(operation.operator))
        return derived();
      const method = operation.operator === '//' ? 'replaceAll' : 'replace';
      return values.map((value) => value[method](pattern, () => frame.trace.charge(replacement)));
    }
    case 'Slice': {
      const start = Number(text(operation.offset));
      const end = operation.length ? start + Number(text(operation.length)) : Number.POSITIVE_INFINITY;
      if (parameter === '@') return frame.scope.args.slice(start, end);
      if (!isKnown(values.join('')) || Number.isNaN(end)) return isGlimpse(start, end) ? [unknowns.plain] : derived();
      return values.map((value) => value.slice(start, end));
    }
    case 'CaseModification':
      if (operation.operator.length === 1) return derived();
      return values.map((value) => (operation.operator === ',,' ? value.toLowerCase() : value.toUpperCase()));
    default:
      return derived();
  }
}
