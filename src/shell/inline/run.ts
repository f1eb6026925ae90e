import { dropWhile } from '../args.ts';
import { subshell } from '../frame.ts';
import type { Invocation } from '../invocation.ts';
import { wholeEnvironment } from '../programs/builtins.ts';
import { unescaped } from '../programs/printers.ts';
import { CALLS, type Use, type Value } from './calls.ts';
import { argumentsOf, importsOf, slicesGlimpse, splitConditions } from './shapes.ts';
import { type Language, splitAt, type Token, tokenise } from './tokens.ts';

const ENVIRONMENT = /^((os\.)?(environ|getenv)|(process|Deno|Bun)\.env|[$%]?_?ENV)(\.(get|fetch))?$/;
const KEYWORDS = /^(const|let|var|my|our|await|async|new|return|with|for|foreach|if|else|elif|try|do|then|and|or|not)$/;
const BARE_CALLS =
  /(^|\.)(system|exec|eval|unlink|rmtree|remove_tree|rm_rf|rm_r|rm|delete|puts|print|say|echo|p|read|glob)$/;
const CLIENTS = /(^|\.)(?!Buffer|Array|Object|Map|Set)([A-Z]\w*|connect|client|create_?([cC]lient|engine))$/;
const INTERPOLATIONS: Partial<Record<Language, RegExp>> = {
  python: /\{([^{}]*)\}/g,
  javascript: /\$\{([^{}]*)\}/g,
  ruby: /#\{([^{}]*)\}/g,
  perl: /(\$\w+(?:\{\w+\})?)/g,
  php: /(\$\w+)/g,
};

/**
 * Follows the plain cases of a small program: literals, variables, joined paths, and the calls that `CALLS` knows.
 * Every statement counts as run, whatever branch or function holds it.
 */
class Interpreter {
  printed = '';
  private readonly variables = new Map<string, Value>();
  /** The full names of what the program imports, by its own names for them. */
  private readonly imported = new Map<string, string>();

  constructor(
    private readonly call: Invocation,
    private readonly language: Language,
    private readonly argv: string[],
    /** A script that was there before: its variables carry no secrets, since it is long and followed loosely. */
    private readonly settled: boolean,
  ) {}

  block(tokens: Token[]): string {
    return splitAt(tokens, this.language === 'python' ? ';\n:' : ';\n')
      .map((run) => this.statement(run).join(''))
      .join('');
  }

  private statement(all: Token[]): Value {
    const tokens = dropWhile(all, ({ kind, text }) => kind === 'name' && KEYWORDS.test(text));
    const imports = importsOf(tokens);
    for (const [own, full] of imports) this.imported.set(own, full);
    if (imports.length) return [];
    const [first, second] = tokens;
    const binds = first?.kind === 'name' && second?.kind !== 'string' && /^(=|in|of)$/.test(second?.text ?? '');
    const alias = tokens.at(-2)?.text === 'as' ? tokens.at(-1) : undefined;
    const value = this.expression(binds ? tokens.slice(2) : alias ? tokens.slice(0, -2) : tokens);
    const name = binds ? first : alias;
    const { unknowns } = this.call;
    const kept = (text: string): string =>
      unknowns.fill(text, ({ sources }) =>
        sources.some(({ kind }) => kind !== 'download') ? unknowns.plain : undefined,
      );
    if (name) this.variables.set(name.text, this.settled ? value.map(kept) : value);
    return value;
  }

  private expression(tokens: Token[]): Value {
    // A comprehension names its variable after it uses it.
    const loop = tokens.findLastIndex(({ kind, text }) => kind === 'name' && text === 'for');
    if (loop > 0) this.statement(tokens.slice(loop));
    const { tests, results } = splitConditions(loop > 0 ? tokens.slice(0, loop) : tokens);
    this.terms(tests);
    return results.length || !tests.length ? this.terms(results) : [this.call.unknowns.plain];
  }

  /** Terms joined by `+`, `.` or `/` make one text. Any other mix is an unknown with the sources of its terms. */
  private terms(tokens: Token[]): Value {
    const terms: Value[] = [];
    let [text, plain] = ['', true];
    for (let at = 0; at < tokens.length; ) {
      const token = tokens[at];
      if (token?.kind === 'mark' || (token?.kind === 'name' && KEYWORDS.test(token.text))) {
        if (token.text === '/') text += '/';
        else plain &&= /^([+.\n]|await|new)$/.test(token.text);
        text += this.call.unknowns.in(token.text).length ? token.text : '';
        at++;
        continue;
      }
      const [value, next] = this.chain(tokens, at);
      terms.push(value);
      text += value.join(' ');
      at = next;
    }
    this.call.frame.trace.charge(text);
    if (plain) return terms.length === 1 && terms[0] ? terms[0] : [text];
    return [this.call.unknowns.derive(text)];
  }

  private string({ text, quote }: Token & { kind: 'string' }): string {
    const { language } = this;
    const fills = { python: /f/i, javascript: /`/ }[language as string] ?? /["`]/;
    const literal = /r/i.test(quote) ? text : unescaped(text);
    const pattern = fills.test(quote) ? INTERPOLATIONS[language] : undefined;
    const value = pattern
      ? literal.replace(pattern, (_, code: string) => this.expression(tokenise(code, language)).join(' '))
      : literal;
    return quote === '`' && language !== 'javascript' ? this.call.shell(value) : value;
  }

  private primary(token: Token | undefined): Value | undefined {
    if (token?.kind === 'string') return [this.string(token)];
    if (/^\d+$/.test(token?.text ?? '')) return [token?.text ?? ''];
    if (token?.kind !== 'group') return this.variables.get(token?.text ?? '');
    if (token.text === '[') return splitAt(token.items, ',').flatMap((item) => this.expression(item));
    const text = this.block(token.items);
    return [token.text === '(' ? text : this.call.unknowns.derive(text)];
  }

  /** A name or a literal with the members, calls and indexes that follow it. Gives its value and where it ends. */
  private chain(tokens: Token[], start: number): [Value, number] {
    const { unknowns, frame } = this.call;
    let value = this.primary(tokens[start]);
    const own = tokens[start]?.text ?? '';
    let name = value ? ')' : (this.imported.get(own) ?? own);
    let at = start + 1;
    for (; at < tokens.length; at++) {
      const [token, next] = [tokens[at], tokens[at + 1]];
      const key = token?.kind === 'group' ? token.items[0] : next;
      const isMember =
        token?.kind === 'mark' &&
        next?.kind === 'name' &&
        (/^(::|->)$/.test(token.text) || (/^\??\.$/.test(token.text) && !/^p(erl|hp)$/.test(this.language)));
      frame.trace.charge(name);
      if (ENVIRONMENT.test(name) && key && (isMember ? /^[A-Z_]+$/.test(key.text) : token?.kind === 'group')) {
        [value, name] = [[this.call.variable(key.text) ?? unknowns.variable(key.text)], ')'];
        if (isMember) at++;
      } else if (isMember) name += `.${tokens[++at]?.text}`;
      else if (token?.kind === 'string' && /^(Bun\.)?\$$/.test(name))
        [value, name] = [[this.call.shell(this.string(token))], ')'];
      else if (token?.kind === 'group' && token.text === '(') {
        const imported = /^(require|__import__)$/.test(name)
          ? key?.text.replace(/^node:/, '').replace('/', '.')
          : undefined;
        [value, name] = imported ? [undefined, imported] : [[this.invoke(name, value, token.items)], ')'];
      } else if (token?.kind === 'group' && token.text === '[') {
        const index = Number(this.block(token.items) && key?.text);
        const argument = /argv$/i.test(name) ? this.argv[index - (this.language === 'ruby' ? 0 : 1)] : undefined;
        [value, name] = [[argument ?? unknowns.derive(slicesGlimpse(token.items) ? '' : (value?.join('') ?? ''))], ')'];
      } else if (
        token?.kind !== 'mark' &&
        !/^(python|javascript)$/.test(this.language) &&
        BARE_CALLS.test(name) &&
        token?.text !== '{'
      ) {
        return [[this.invoke(name, value, tokens.slice(at))], tokens.length];
      } else break;
    }
    return [name === ')' && value ? value : [this.member(name, value)], at];
  }

  private member(name: string, value: Value | undefined): string {
    const { unknowns } = this.call;
    if (ENVIRONMENT.test(name.replace(/\.to_(h|json|a)\b.*/, ''))) return wholeEnvironment(this.call);
    if (/^Dir\.(home|pwd)$/.test(name)) return this.invoke(name, value, []);
    if (/stdin/i.test(name)) return unknowns.derive(this.call.stdin);
    return name.endsWith('.length') ? unknowns.plain : unknowns.derive(value?.join('') ?? '');
  }

  private invoke(name: string, receiver: Value | undefined, items: Token[]): string {
    const { call } = this;
    const use: Use = {
      call,
      name,
      receiver: receiver?.join('') ?? '',
      args: [],
      texts: [],
      named: new Map(),
      print: (text) => {
        this.printed += call.unknowns.derive(text);
      },
    };
    // A callback is handed what the receiver holds, as in `fetch(url).then((reply) => …)`.
    const [parameter, arrow] = items;
    const bound = parameter?.kind === 'group' ? parameter.items[0] : parameter;
    if (receiver && bound && receiver[0] !== call.unknowns.plain && arrow?.text === '=>')
      this.variables.set(bound.text, receiver);
    if (items.length === 1 && parameter?.kind === 'name' && parameter.text === 'eval') call.runsUnseen(use.receiver);
    // The object that `post` or `put` is given is a body, not options.
    for (const { key, tokens } of argumentsOf(items, !/\b(post|put)$/.test(name))) {
      if (key === undefined) use.args.push(this.expression(tokens));
      else use.named.set(key, this.expression(tokens).join(''));
    }
    use.texts = use.args.map((value) => value.join(' '));
    const [code = ''] = use.texts;
    if (/^(eval|exec|Function|instance_eval)$|\.runIn\w+Context$/.test(name) && call.unknowns.sourcesOf(code).length)
      call.runsUnseen(code);
    // Outside Python, a bare `exec` starts a process.
    const known = name === 'exec' && this.language !== 'python' ? 'system' : name.slice(-60);
    call.frame.trace.charge(known.padEnd(100));
    const handler = CALLS.find(([pattern]) => pattern.test(known))?.[1];
    if (handler) return handler(use) ?? call.unknowns.plain;
    if (name.endsWith('.split') && !items.length) return use.receiver;
    const module = receiver ? '' : this.member(name.replace(/\.\w+$/, ''), undefined);
    // A client that is handed a credential signs in with it, and does not print it.
    const isClient = CLIENTS.test(name) || (!name.includes('.') && [...this.imported.values()].includes(name));
    return call.unknowns.derive([module, use.receiver, ...use.texts, ...use.named.values()].join(''), isClient);
  }
}

/** Follows inline code or a small script, and gives what it prints. `settled`: the script was on disk before the call. */
export function runInline(call: Invocation, language: Language, code: string, argv: string[], settled = false): string {
  if (call.runsUnseen(code)) return '';
  const place = call.with(subshell(call.frame));
  const interpreter = new Interpreter(place, language, argv, settled);
  interpreter.block(tokenise(call.frame.trace.charge(code), language));
  return interpreter.printed || call.unknowns.plain;
}
