import type { Command } from 'commander';
import { homeOf } from '../options.ts';

export function define(command: Command): void {
  command.description("serve Gatelog's tools to an agent, over MCP on standard input and output").action(async () => {
    await (await import('../../mcp/server.ts')).serveMcp(homeOf(command));
  });
}
