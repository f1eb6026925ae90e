/** One simple command as it would run, after quotes, comments, redirections and wrappers are gone. */
export interface Statement {
  argv: string[];
  /** Each spelling that a command pattern is tried against, such as the program by path and by bare name. */
  forms: string[];
}

/** Something that a call would do, on a resolved target. */
export type Effect =
  | { kind: 'run'; program: string; subcommand?: string }
  | { kind: 'read' | 'write' | 'delete'; path: string }
  /** `carries`: data goes along beyond the plain address, such as a body, an upload or a query built from a file. */
  | { kind: 'send'; host?: string; url?: string; carries: boolean }
  | { kind: 'discard'; repository: string; what: string }
  | { kind: 'destroy'; family: string; resource: string };

/** What a call would do. */
export interface Analysis {
  statements: Statement[];
  effects: Effect[];
  /** Why some of the call could not be followed: a cap was passed, or a syntax error hides what would run. */
  unchecked?: string;
}
