import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Machine } from './machine.ts';

/** The stock MCP client, connected to a command of Gatelog for as long as the machine lasts. */
export async function mcpClient(machine: Machine, args: string[], env: Record<string, string> = {}) {
  const client = new Client({ name: 'test', version: '1' });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [machine.cli, ...args],
    cwd: machine.project,
    env: { ...(machine.env as Record<string, string>), ...env },
    stderr: 'pipe',
  });
  let stderr = '';
  transport.stderr?.on('data', (bytes) => {
    stderr += bytes;
  });
  await client.connect(transport);
  machine.defer(() => client.close());
  const call = async (name: string, input: Record<string, unknown> = {}, _meta?: Record<string, unknown>) => {
    const { content, isError } = await client.callTool({ name, arguments: input, _meta });
    return { text: (content as { text: string }[]).map(({ text }) => text).join('\n'), isError: isError === true };
  };
  return { client, call, stderr: () => stderr };
}
