import type { Args } from '../args.ts';
import type { Invocation, Programs } from '../invocation.ts';
import { aimsAtTestData } from './test-data.ts';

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

function lineOf({ operands, options }: Args): string {
  const flags = options.map(([name, value]) => word(value === undefined ? name : `${name}=${value}`));
  return `${[...operands.slice(0, MAX_OPERANDS).map(word), ...new Set(flags)].join(' ')} `;
}

function runClient({ family, valued, rehearsals = '', offline, rows }: Client, call: Invocation): string | undefined {
  const args = call.parse(valued, { whole: true });
  const helps = args.operands[0] === 'help' || args.operands.at(-1) === 'help' || call.args.at(-1) === '-h';
  if (helps || args.rehearses(rehearsals)) return undefined;
  const line = lineOf(args);
  const found = rows.find((candidate) => candidate.line.test(line));
  if (found?.does === 'publish') call.send(undefined, '', { purpose: 'publish', carries: true });
  else if (!offline && args.operands.length && !/^(version|completion|fmt|validate|lint|template|config) /.test(line)) {
    call.send(undefined, '', { purpose: 'service' });
  }
  if (found?.does === 'reveal') return call.secret(found.what);
  if (found?.does !== 'destroy' || (/^(database|container)$/.test(family) && aimsAtTestData(call))) return undefined;
  return call.destroy(family, `${found.what} (${[call.program, ...args.operands.slice(0, 5).map(word)].join(' ')})`);
}

export const programsOf = (client: Client): Programs => ({ [client.names]: (call) => runClient(client, call) });
