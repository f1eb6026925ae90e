import { isGlimpse } from '../unknowns.ts';
import { splitAt, type Token } from './tokens.ts';

type Import = [own: string, full: string];

const indexOf = (tokens: Token[], word: RegExp): number =>
  tokens.findIndex(({ kind, text }) => kind !== 'string' && word.test(text));

const moduleName = (tokens: Token[]): string =>
  tokens
    .map(({ text }) => text)
    .join('')
    .replace(/^node:/, '')
    .replace('/', '.');

/** Reads `a`, `a as b` and `a: b`, each under a module's name. */
function namesIn(tokens: Token[], module: string): Import[] {
  return splitAt(tokens, ',\n').map((run): Import => {
    const alias = indexOf(run, /^(as|:)$/);
    const name = moduleName(alias < 0 ? run : run.slice(0, alias));
    return [alias < 0 ? name : (run.at(-1)?.text ?? ''), module ? `${module}.${name}` : name];
  });
}

/** What a statement imports, in the ways of Python and JavaScript. */
export function importsOf(tokens: Token[]): Import[] {
  const [first, last] = [tokens[0], tokens.at(-1)];
  const at = indexOf(tokens, /^(import|require)$/);
  if (!first || !last || at < 0) return [];
  if (first.text === 'from')
    return namesIn(last.kind === 'group' ? last.items : tokens.slice(at + 1), moduleName(tokens.slice(1, at)));
  if (at === 0 && tokens[1]?.text !== '(' && last.kind === 'name') return namesIn(tokens.slice(1), '');
  const assigned = tokens[1]?.text === '=' && last.kind === 'group' && at === tokens.length - 2;
  if (!assigned && (at > 0 || last.kind !== 'string' || tokens.length < 4)) return [];
  const module = moduleName(last.kind === 'group' ? last.items : [last]);
  const target = assigned ? first : tokens.at(-3);
  return target?.kind === 'group' ? namesIn(target.items, module) : [[target?.text ?? '', module]];
}

const listed = (items: Token[]): Token[][] =>
  splitAt(
    items.filter(({ kind, text }) => kind !== 'mark' || text !== '\n'),
    ',',
  );

/** A call's arguments. With `takesOptions`, the fields of an object after the first argument count as named ones. */
export function argumentsOf(items: Token[], takesOptions: boolean): { key?: string; tokens: Token[] }[] {
  return listed(items)
    .flatMap((run, index) => {
      const [only] = run;
      const isOptions = takesOptions && index > 0 && run.length === 1 && only?.kind === 'group' && only.text === '{';
      return isOptions ? listed(only.items).filter((field) => field[1]?.text === ':') : [run];
    })
    .map((run) => {
      const [first, second, ...rest] = run;
      return second?.kind === 'mark' && /^[=:]$/.test(second.text)
        ? { key: first?.text, tokens: rest }
        : { tokens: run };
    });
}

/** Whether an index such as `[:6]` takes only a few characters. */
export function slicesGlimpse(index: Token[]): boolean {
  const [, from, to] = /^(-?\d*):(\d*)$/.exec(index.map(({ text }) => text).join('')) ?? [];
  return isGlimpse(Number(from), to ? Number(to) : Number.POSITIVE_INFINITY);
}

/** Parts an expression into what is only tested and what may be its value: a test of a secret does not give it away. */
export function splitConditions(tokens: Token[]): { tests: Token[]; results: Token[] } {
  const [question, condition, otherwise] = [/^\?$/, /^if$/, /^else$/].map((word) => indexOf(tokens, word));
  if (question && question > 0) return { tests: tokens.slice(0, question), results: tokens.slice(question) };
  if (condition && otherwise && condition > 0 && otherwise > condition) {
    const or: Token = { kind: 'mark', text: '?' };
    return {
      tests: tokens.slice(condition, otherwise),
      results: [...tokens.slice(0, condition), or, ...tokens.slice(otherwise)],
    };
  }
  const compares = indexOf(tokens, /^([=!]==?|is|in)$/) > 0 || indexOf(tokens, /^(!|not|typeof)$/) === 0;
  return compares ? { tests: tokens, results: [] } : { tests: [], results: tokens };
}
