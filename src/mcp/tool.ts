import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult, ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import { GatelogError, messageOf } from '../event/error.ts';
import { plain } from '../event/words.ts';
import type { Home } from '../system/home.ts';

/** Registers the tools of one topic. */
export type ToolGroup = (server: McpServer, home: Home) => void;

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };
export const SEALS: ToolAnnotations = { readOnlyHint: false, destructiveHint: false, openWorldHint: false };

/** The one place where the MCP server shows a result or an error. */
export async function answer(work: () => Promise<object>): Promise<CallToolResult> {
  try {
    return { content: [{ type: 'text', text: plain(JSON.stringify(await work())) }] };
  } catch (error) {
    const hint = error instanceof GatelogError ? error.hint : 'Ask the person to run `gatelog doctor`.';
    return { content: [{ type: 'text', text: plain(`${messageOf(error)} ${hint}`) }], isError: true };
  }
}
