const ORIGINS = {
  person: 'the person’s prompt',
  project: 'the project',
  tracked: 'a file of the project',
  local: 'a local command or an untracked file',
  web: 'the web',
  mcp: 'an MCP server',
  network: 'a command that used the network',
  outside: 'a download, a dependency or a file outside the project',
  tool: 'one of the host’s other tools',
  task: 'a subagent or background task',
} as const;

export type SourceOrigin = keyof typeof ORIGINS;

/** Where some content entered the session. It is kept and sealed, so it holds no content. */
export type Source = {
  origin: SourceOrigin;
  /** The record of the event that brought it. */
  seq: number;
  tool?: string;
};

/** Whether someone other than the person and their project may have written what comes from there. */
export const isUntrusted = (origin: SourceOrigin): boolean => origin !== 'person' && origin !== 'project';

/** A task's report or a file in a temp folder is mostly the session's own work, until it points somewhere new. */
export const isMostlyOwn = (origin: SourceOrigin): boolean => ['task', 'outside', 'tool'].includes(origin);

/** A server chooses its tools' names, and these go into messages that carry authority. */
export const toolLabel = (tool: string): string => tool.replace(/[^\w.-]/g, '_').slice(0, 64);

export const describeSource = ({ origin, seq, tool }: Source): string =>
  `${ORIGINS[origin]} (${tool ? `${tool}, ` : ''}record ${seq})`;
