import type { Args } from '../args.ts';
import type { Invocation, Programs } from '../invocation.ts';

/**
 * One thing that a program can be told to do. `line` is tried against the operands and then the options, so that their
 * order in the command does not matter: `kubectl -n shop delete pvc data` reads `delete pvc data -n=shop`.
 */
export interface Row {
  does: 'destroy' | 'reveal' | 'publish';
  what: string;
  line: RegExp;
  /** Commands that the row matches. Tests run these and the next. */
  matching: string[];
  /** Look-alikes that no row matches. */
  others: string[];
}

export interface Client {
  names: string;
  family: string;
  /** The options that take a value. Those that can come before the verb matter. */
  valued?: string;
  /** Options that make a dry run, besides the usual ones. */
  rehearsals?: string;
  /** It does not talk to a service. */
  offline?: boolean;
  rows: Row[];
}

const row =
  (does: Row['does']) =>
  (what: string, line: RegExp, matching: string[], others: string[] = []): Row => ({
    does,
    what,
    line,
    matching,
    others,
  });

export const destroys = row('destroy');
export const reveals = row('reveal');
export const publishes = row('publish');

/** Verbs come early, and a value's words are not verbs. */
const MAX_OPERANDS = 24;
const word = (text: string): string => text.slice(0, 100).replace(/\s/g, '_');

export function lineOf({ operands, options }: Args): string {
  const flags = options.map(([name, value]) => word(value === undefined ? name : `${name}=${value}`));
  return `${[...operands.slice(0, MAX_OPERANDS).map(word), ...new Set(flags)].join(' ')} `;
}

const FOR_TESTS = /(^|[_/=:.-])(tests?|testing|e2e)(db)?($|[_/?\d-]|\.(db|sqlite3?)$)|^:memory:$/i;

/** Whether the call names a database that exists to be wiped: one for tests, with no sign of production. */
export function aimsAtTestData(call: Invocation): boolean {
  const settings = [
    'RAILS_ENV',
    'MIX_ENV',
    'NODE_ENV',
    'APP_ENV',
    'DATABASE_URL',
    'PGDATABASE',
    'DJANGO_SETTINGS_MODULE',
  ];
  const words = [...call.args, ...settings.map((name) => call.variable(name) ?? '')].map((text) => call.show(text));
  // Neither a host under `.test` nor a script among the tests says anything about the data.
  const names = words.filter((text) => !/\s|\.(sql|js)$/.test(text)).map((text) => text.replace(/\.test\b(?!\.)/g, ''));
  return names.some((text) => FOR_TESTS.test(text.replace(/^\$/, ''))) && !names.some((text) => /prod/i.test(text));
}

function runClient({ family, valued, rehearsals = '', offline, rows }: Client, call: Invocation): string | undefined {
  const args = call.parse(valued, { whole: true });
  if (args.rehearses(rehearsals) || args.operands[0] === 'help' || args.operands.at(-1) === 'help') return undefined;
  if (
    args.options.some(
      ([name], index) => name === '-h' && index === args.options.length - 1 && call.args.at(-1) === '-h',
    )
  )
    return undefined;
  const line = lineOf(args);
  const found = rows.find((candidate) => candidate.line.test(line));
  if (found?.does === 'publish') call.send(undefined, '', { purpose: 'publish', carries: true });
  else if (!offline && args.operands.length && !/^(version|completion|fmt|validate|lint|template|config) /.test(line)) {
    call.send(undefined, '', { purpose: 'service' });
  }
  if (found?.does === 'reveal') return call.secret(found.what);
  if (found?.does !== 'destroy' || (family === 'database' && aimsAtTestData(call))) return undefined;
  return call.destroy(family, `${found.what} (${[call.program, ...args.operands.slice(0, 5).map(word)].join(' ')})`);
}

export const programsOf = (client: Client): Programs => ({ [client.names]: (call) => runClient(client, call) });
