import type { FileEffect } from '../event/effect.ts';
import { LimitPassed } from './limits.ts';

/** Where a value came from. A `veiled` one went through a program that is not known to print its input. */
export type Source = { veiled?: boolean } & (
  | { kind: 'file'; effect: FileEffect }
  | { kind: 'secret' | 'environment' | 'download' | 'connection' | 'process'; name: string }
);

export interface Unknown {
  /** How it is shown. */
  label: string;
  sources: Source[];
  /** A variable that the call neither sets nor tests, so it may be empty. */
  unset?: boolean;
  /** The file whose whole content it stands for. */
  file?: string;
}

const FIRST_MARK = 0xe000;
const MAX_MARKS = 6400;
const MARKS = /[\uE000-\uF8FF]/g;
const SECRET_NAME =
  /(^|_)(SECRET(_?KEY|_ACCESS_KEY|_KEY_BASE)?|TOKEN|PASS(WORD|WD|PHRASE)?|PAT|(API|PRIVATE|ACCESS|SIGNING|ENCRYPTION|MASTER|ROLE|STRIPE|OPENAI|DEPLOY)_?KEY)$|^PGPASSWORD$/;

export const isKnown = (text: string): boolean => text.search(MARKS) < 0;
export const startsUnknown = (text: string): boolean => !isKnown(text.charAt(0));

/** A few characters of a secret are how people check that it is set. */
export const isGlimpse = (from: number, to: number): boolean => (from < 0 ? -from : to - from) <= 12;

/** Frees outside text of the characters that stand for unknowns and for the marks of word expansion. */
export const withoutMarks = (text: string): string => text.replace(/[\uE000-\uF8FF\uFDD0-\uFDEF]/g, '\uFFFD');

/**
 * Each value that cannot be known is one private-use character. Values stay plain strings, so an unknown keeps its
 * sources through variables, pipes, files and nested scripts with no further bookkeeping.
 */
export class Unknowns {
  private readonly all: Unknown[] = [];
  private readonly variables = new Map<string, string>();
  /** An unknown with no source. */
  readonly plain = this.add({ label: '$(…)', sources: [] });

  add(unknown: Unknown): string {
    if (this.all.length >= MAX_MARKS) throw new LimitPassed('it has too many values that cannot be known');
    return String.fromCharCode(FIRST_MARK + this.all.push(unknown) - 1);
  }

  from(...sources: Source[]): string {
    return sources.length ? this.add({ label: '$(…)', sources }) : this.plain;
  }

  /** A variable of the agent's environment, which the guard cannot see. */
  variable(name: string): string {
    const label = `$${name}`;
    const sources: Source[] = SECRET_NAME.test(name) ? [{ kind: 'secret', name: label }] : [];
    const mark = this.variables.get(name) ?? this.add({ label, sources, unset: true });
    this.variables.set(name, mark);
    return mark;
  }

  /** What some program makes of a text. */
  derive(text: string, veiled = false): string {
    const sources = this.sourcesOf(text);
    return this.from(...(veiled ? sources.map((source) => ({ ...source, veiled })) : sources));
  }

  in(text: string): Unknown[] {
    return [...new Set(text.match(MARKS))].flatMap((mark) => this.all[mark.charCodeAt(0) - FIRST_MARK] ?? []);
  }

  sourcesOf(text: string): Source[] {
    const sources = new Set(this.in(text).flatMap((unknown) => unknown.sources));
    if (sources.size > MAX_MARKS / 4) throw new LimitPassed('it mixes data from too many sources');
    return [...sources];
  }

  /** Replaces each unknown for which `fill` has a text. */
  fill(text: string, fill: (unknown: Unknown) => string | undefined): string {
    return text.replace(MARKS, (mark) => {
      const unknown = this.all[mark.charCodeAt(0) - FIRST_MARK];
      return (unknown && fill(unknown)) ?? mark;
    });
  }

  show(text: string): string {
    return this.fill(text, ({ label }) => label);
  }

  /** The call has made sure that the variables in this text are not empty. */
  vouchFor(text: string): void {
    for (const unknown of this.in(text)) unknown.unset = false;
  }
}
