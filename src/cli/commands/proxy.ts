import type { Command } from 'commander';
import type { Exit } from '../../mcp/proxy/proxy.ts';
import { homeOf } from '../options.ts';
import { EXIT, reportError } from '../report-error.ts';

/** Ends as the server did. The client may still hold standard input open. */
function exitAs([status, signal]: Exit): void {
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  process.exit(status ?? EXIT.couldNotRun);
}

export function define(command: Command): void {
  command
    .description('guard and record the calls to an MCP server, for a client that has no hooks')
    .usage('[options] -- <server...>')
    .argument('<server...>', 'the command that starts the server')
    .option('--name <name>', "the server's name in boundaries and records (default: the name that it gives)")
    .action(async (server: string[], { name }: { name?: string }) => {
      const { proxy } = await import('../../mcp/proxy/proxy.ts');
      await proxy(homeOf(command), { command: server, name }).then(exitAs, (error) => {
        reportError(error);
        process.exit();
      });
    });
}
