// The package's public types. The build ships this file as it is, so it imports nothing.

export type Response = 'watch' | 'flag' | 'ask' | 'hold' | 'wall';

export interface HomeOptions {
  /** Gatelog's folder, with the policy and the log. By default `~/.gatelog`. */
  home?: string;
}

/** The reply is in Claude Code's format, and `{}` when Gatelog has nothing to say. It never allows a call. */
export type HookCallback = (
  input: object,
  toolUseId?: string,
  options?: { signal?: AbortSignal },
) => Promise<Record<string, unknown>>;

/** By the name of the event. `timeout` is in seconds. */
export type Hooks = Record<string, { hooks: HookCallback[]; timeout: number }[]>;

/**
 * Hooks that guard, record and verify a session of the Claude Agent SDK, in this process.
 *
 * @example query({ prompt, options: { hooks: createHooks() } })
 */
export declare function createHooks(options?: HomeOptions): Hooks;

export interface CheckOptions extends HomeOptions {
  /** Where the command would run. By default the current folder. */
  cwd?: string;
}

export interface CheckResult {
  decision: Response | 'pass';
  /** Under the observe preset, what another would have decided. */
  wouldHave?: Response;
  /** The boundaries and built-in rules that the command crosses, the strictest first. */
  rules: { rule: string; response: Response; reason: string; safer?: string }[];
  /** Faults in policy files, whose last good text was used instead. */
  policyErrors: string[];
}

/** What the guard would answer to a shell command. Nothing is run or recorded. */
export declare function check(command: string, options?: CheckOptions): Promise<CheckResult>;

export interface VerifyOptions {
  /** Verifier keys, as `gatelog status` gives them. With none, anyone could have made the bundle. */
  keys?: readonly string[];
  /** The text of checkpoints that were kept elsewhere. */
  anchors?: readonly string[];
}

export type Verification =
  | {
      ok: true;
      key: string;
      signer: 'pinned' | 'unknown';
      /** The size of the log at the bundle's checkpoint, and how many of its records an anchor vouches for. */
      size: number;
      anchored: number;
      records: number;
      pruned: number;
      gaps: number;
    }
  | { ok: false; fault: { seq?: number; message: string } };

/** Verifies the text of a bundle or a receipt, offline. Throws if a key or an anchor cannot be read. */
export declare function verifyBundle(text: string, options?: VerifyOptions): Verification;
