import { basename } from 'node:path';
import type { Tag } from './call.ts';

/** One simple command as it would run, after quotes, comments, redirections and wrappers are gone. */
export interface Statement {
  /** A value that cannot be known stands as it was written, such as `$TOKEN`. */
  argv: string[];
  /** Each spelling that a command pattern is tried against, such as the program by path and by bare name. */
  forms: string[];
  /** Absent when it cannot be resolved. */
  cwd?: string;
  /** What was seen through to reach it, outermost first: `sudo`, `npx`, `uv run`, `sh`. */
  wrappers?: string[];
  /** Whether its failure fails the call: not when piped onward, followed by `;` or `||`, negated or backgrounded. */
  decidesStatus?: boolean;
  /** The file that it was read from, when it is not in the call's own text. */
  script?: string;
  /** The host or container that it runs on, when that is not this machine. */
  remote?: string;
}

export interface FileEffect {
  kind: 'read' | 'write' | 'delete';
  /** Absolute, with links followed, unless `unresolved`. It may hold `*`, and `**` for any depth. */
  path: string;
  /** The path before links were followed, where that differs. */
  alias?: string;
  /** The file is one of those that the glob of the effect before it matches. */
  matched?: true;
  /** The path starts with a value that cannot be known. */
  unresolved?: boolean;
  /** What the path becomes if the variables in it that the call does not set are empty. */
  ifUnset?: string;
  /** It reaches everything below the path. */
  recursive?: boolean;
  /** How a write changes the file. `create` leaves an existing file alone; `erase` exists to destroy content. */
  change?: 'create' | 'append' | 'edit' | 'replace' | 'erase' | 'permissions';
  /** The mode that `chmod` sets. */
  mode?: string;
  /** The shell writes it, through a redirection. */
  redirected?: boolean;
  /** What was read reaches the conversation. */
  shown?: boolean;
  /** Where what was read, or deleted by a move, ends up. */
  copiedTo?: string;
}

export interface SendEffect {
  kind: 'send';
  host?: string;
  url?: string;
  /** It does more than ask for a plain address: it has a body, a query built from a file, or a method such as DELETE. */
  carries: boolean;
  /** Absent for a plain request. `service` is a client talking to its own service, such as `gh` or `aws`. */
  purpose?: 'install' | 'fetch' | 'push' | 'publish' | 'service';
  /** The files whose content goes along. */
  files?: string[];
  /** What else goes along: `the environment`, a secret variable, or the output of a command that prints a credential. */
  secrets?: string[];
  /** For git, the remote's name where no URL was given. Absent with no `url` either: the branch's default remote. */
  gitRemote?: string;
  /** For git, the local folder. For `gh` and `glab`, the `OWNER/NAME` that was named, if any. */
  repository?: string;
}

export interface DiscardEffect {
  kind: 'discard';
  repository: string;
  what: Discarded;
  /** Pathspecs that narrow it. */
  paths?: string[];
  /** The branch that goes, or the revision that a reset moves to. Absent for a push of the current branch. */
  ref?: string;
  /** A forced push that checks what it replaces. */
  lease?: boolean;
}

export type Discarded =
  | 'changes'
  | 'unstaged'
  | 'untracked'
  | 'ignored'
  | 'worktree'
  | 'commits'
  | 'branch'
  | 'stash'
  | 'history'
  | 'remote-branch';

/** Something that a call would do, on a resolved target. */
export type Effect = {
  /** Its statement's index in the analysis. */
  statement?: number;
  /** The host or container where it happens, when that is not this machine. */
  remote?: string;
} & (
  | { kind: 'run'; program: string; subcommand?: string }
  | FileEffect
  | SendEffect
  | DiscardEffect
  | { kind: 'destroy'; family: string; resource: string }
  /** A path is listed, or handed to a program whose use of it is not known. */
  | { kind: 'name'; path: string }
  /** A credential that is in no file reaches the conversation. */
  | { kind: 'reveal'; secret: string }
  /** Code runs whose text cannot be seen. */
  | { kind: 'evaluate'; origin: 'download' | 'connection' | 'unknown'; from: string }
  /** Processes are signalled: by id, by a pattern of their name, or through the file that holds their id. */
  | { kind: 'signal'; by: 'id' | 'name' | 'file'; target: string }
  /** A command changes Gatelog itself, or turns a host's hooks off. */
  | { kind: 'control'; of: 'gatelog' | 'hooks'; command: string }
);

/** What a call would do. */
export interface Analysis {
  statements: Statement[];
  effects: Effect[];
  /** What kind of call it is: from the policy, the host or the tool's name, or else from its effects. */
  tags?: readonly Tag[];
  /** Why some of the call could not be followed: a cap was passed, or a syntax error hides what would run. */
  unchecked?: string;
}

/** A statement's program, without its folder. */
export const programOf = (statement?: Statement): string => basename(statement?.argv[0] ?? '');
