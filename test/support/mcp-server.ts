import { join } from 'node:path';
import { FIXTURES } from './paths.ts';

/**
 * How to start a small MCP server on standard input and output. It has the tools `echo` and `fail`,
 * and one more for each entry of `answers`, which returns that text.
 */
export function mcpServer(answers: Record<string, string> = {}): { command: string; args: string[] } {
  return { command: process.execPath, args: [join(FIXTURES, 'mcp-server.mjs'), JSON.stringify(answers)] };
}

/** Claude Code's arguments for that server, whose tools are then `mcp__NAME__TOOL`. */
export function mcpArguments(name: string, answers?: Record<string, string>): string[] {
  return [`--mcp-config=${JSON.stringify({ mcpServers: { [name]: mcpServer(answers) } })}`];
}
