import { GatelogError } from '../../event/error.ts';
import type { SIGHTS } from '../../event/sights.ts';
import { fill, type Values } from '../../policy/placeholders.ts';
import { isLoopback } from '../../shell/address.ts';
import type { Basis } from '../verdict.ts';

/** The most that is read of a response, an output, a file's content or a query's rows. */
export const MAX_BYTES = 4 * 1024 * 1024;

/** What one look at the world showed. */
export interface Sight {
  /**
   * - `met`, `unmet`: the world is, or is not yet, as expected.
   * - `failed`: it is not, and waiting will not change that.
   * - `waiting`: the world itself says that the work goes on.
   * - `unseen`: an outage. `barred`: Gatelog may not or cannot look, and trying again will not help.
   */
  is: (typeof SIGHTS)[number];
  /** In Gatelog's words and the expectation's. It quotes nothing that was read, so it can be kept. */
  finding: string;
  /** What was read in place of the expected. Untrusted, and never kept. */
  seen?: string;
}

/** All that a reader is given for one look. */
export interface Access {
  fetch: typeof fetch;
  /** The value of the credential that the contract names. */
  credential?: string;
  airgap: boolean;
  /** Ends the look. */
  signal: AbortSignal;
}

export type Look = (access: Access) => Promise<Sight>;

export interface Reader<ReadBack> {
  basis(readBack: ReadBack): Basis;
  /** Puts the values in their places and looks at nothing. Throws `bad-input` for one that would be more than data there. */
  prepare(readBack: ReadBack, values: Values, folder: string): Look;
}

export const met = (finding: string): Sight => ({ is: 'met', finding });
export const unmet = (finding: string, seen?: string): Sight => ({ is: 'unmet', finding, seen });

/** Thrown in a look, it becomes the sight `unseen`. */
export const outage = (finding: string): GatelogError => new GatelogError('unavailable', finding, 'Try again later.');

/** Thrown in a look, it becomes the sight `barred`. */
export const barred = (finding: string): GatelogError =>
  new GatelogError('not-permitted', finding, 'Ask the person to look at the contract.');

export const badValue = (name: string, rule: string): GatelogError =>
  new GatelogError('bad-input', `The parameter ${name} ${rule}.`, 'Give another value.');

/** Fills a text that must then have a certain form, such as a hash. */
export function fillAs(template: string, values: Values, form: RegExp, what: string): string {
  const filled = fill(template, values);
  if (form.test(filled)) return filled;
  throw new GatelogError('bad-input', `The contract's "${template}" must come to ${what}.`, 'Give another value.');
}

/** Only a hash fixes an expectation: a name such as HEAD could come to mean another commit. */
export const fillCommit = (template: string | undefined, values: Values): string | undefined =>
  template && fillAs(template, values, /^[\da-f]{7,64}$/i, "a commit's hash").toLowerCase();

export const climbs = (value: string): boolean => value.split(/[/\\]/).includes('..');

/** Call before a look that would reach `host`. One that cannot be named counts as elsewhere. */
export function respectAirgap({ airgap }: Access, host?: string): void {
  if (airgap && !isLoopback(host)) throw barred('The airgap preset lets no read-back leave this machine.');
}
