// What holds whenever Gatelog starts another program.

const INHERITED = ['HOME', 'PATH', 'TMPDIR', 'SSH_AUTH_SOCK', 'USERPROFILE', 'SystemRoot', 'TEMP'];

/** A repository or the agent can set this process's environment, and the host's holds its API key, so only these pass on. */
export const cleanEnvironment = (): Record<string, string | undefined> =>
  Object.fromEntries(INHERITED.map((name) => [name, process.env[name]]));

export const shellQuote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
