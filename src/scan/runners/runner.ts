export const CHECK_KINDS = ['tests', 'build', 'lint', 'typecheck'] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

export type Language = 'js' | 'python' | 'go' | 'rust' | 'jvm' | 'ruby' | 'dotnet';

/** A command that checks code, or a script that may. */
export interface Runner {
  /** The program with its subcommand or script, such as `npm run lint`. Never its arguments. */
  name: string;
  /** What it checks. Empty for a script whose name does not tell. */
  kinds: CheckKind[];
  /** What its success shows besides, and its failure does not refute: Go tests that pass have compiled. */
  implies: CheckKind[];
  language?: Language;
  /** The arguments that select part of the code: files, packages, filters. */
  selection: string[];
  /** Where the commands behind it are written down. */
  script?: { file: string; entry?: string };
  /** The folder that an option sends it to. */
  folder?: string;
}

/** What a runner printed about one kind of check. */
export interface Summary {
  ok: boolean;
  /** For tests, where the runner counts them. */
  counts?: Counts;
}

export type Counts = {
  passed: number;
  failed: number;
  skipped: number;
  /** Other numbers that the output gave for what passed: each package's own, files, suites. */
  parts: number[];
};
