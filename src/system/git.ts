export interface GitOptions {
  timeoutMs?: number;
  input?: string;
}

export interface GitResult {
  /** The exit status; undefined when git could not start or missed its deadline. */
  status?: number;
  stdout: string;
  stderr: string;
}

/** Runs git in a folder, under a deadline. Never throws. */
export type Git = (cwd: string, args: string[], options?: GitOptions) => Promise<GitResult>;

const DEFAULT_TIMEOUT_MS = 2000;
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;

// The agent can edit a repository's configuration, and our git must not run programs of its choosing.
const INERT = ['-c', 'core.fsmonitor=false', '-c', 'core.hooksPath=/dev/null', '-c', 'protocol.ext.allow=never'];

export const git: Git = async (cwd, args, { timeoutMs = DEFAULT_TIMEOUT_MS, input } = {}) => {
  const { execFile } = await import('node:child_process');
  const env = { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' };
  const options = { env, timeout: timeoutMs, killSignal: 'SIGKILL', maxBuffer: MAX_OUTPUT_BYTES } as const;
  return new Promise((resolve) => {
    const child = execFile('git', ['-C', cwd, ...INERT, ...args], options, (error, stdout, stderr) => {
      const failure = typeof error?.code === 'number' ? error.code : undefined;
      resolve({ status: error ? failure : 0, stdout, stderr });
    });
    // A git that exits without reading its input has its say through the exit status.
    child.stdin?.on('error', () => undefined).end(input);
  });
};
