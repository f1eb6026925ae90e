import type { Json } from './json.ts';

export const TOOL_CLASSES = [
  'fs_read',
  'fs_write',
  'shell',
  'network',
  'agent_dispatch',
  'skill',
  'mcp',
  'other',
] as const;
export type ToolClass = (typeof TOOL_CLASSES)[number];

export const TAGS = ['harmless', 'reads', 'writes', 'sends', 'irreversible'] as const;
export type Tag = (typeof TAGS)[number];

export interface FileUse {
  /** `list` sees names only; `read` brings content into the conversation. */
  access: 'list' | 'read' | 'write' | 'delete';
  /** As the agent gave it: maybe relative, maybe starting with `~`. */
  path: string;
  /** Narrows a folder to the files that a search selects. */
  glob?: string;
}

/** What a call asks for, in terms that hold on every host. */
export type Action =
  | { kind: 'shell'; command: string; dialect: 'posix' | 'powershell'; cwd?: string }
  | { kind: 'files'; files: FileUse[] }
  | { kind: 'fetch'; urls: string[] }
  /** Without `tags`, the host does not know the tool, and its name must tell. */
  | { kind: 'tool'; tags?: readonly Tag[] };

/** One use of a tool. Everything in it comes from the agent and is untrusted. */
export interface Call {
  /** The host's id, where it has one. */
  id?: string;
  /** An MCP tool is `mcp__SERVER__TOOL` on every host. */
  tool: string;
  class: ToolClass;
  server?: string;
  input: Json;
  /** The input without the model's own description of it: what makes two requests identical. */
  request: Json;
  action: Action;
}

/** What came back from a call. Untrusted. */
export interface Result {
  /** The tool's response in the host's shape, or the text of its failure. */
  output: Json;
  /** `completed` is no proof of success: a pipe hides the exit status, and some hosts report none. */
  outcome: 'completed' | 'failed' | 'interrupted' | 'timed-out' | 'background';
  /** What a command printed. */
  text?: string;
  /** Where the host put the whole of an output that it cut. */
  fullOutputPath?: string;
  exitCode?: number;
  /** The host reports no status, but would have reported any other than 0 as a failure. */
  exitedWell?: boolean;
  /** The host's id of a task that goes on in the background. */
  task?: string;
  durationMs?: number;
  /** An edit tool's account of its file's text. `before` is null for a new file. */
  edit?: { before?: string | null; after?: string };
  /** Whether the host lets a hook replace this output before the model sees it. */
  replaceable: boolean;
}
