import { type Command, InvalidArgumentError, Option } from 'commander';
import { consoleLink } from '../../api/laptop/control.ts';
import type { Home } from '../../system/home.ts';
import { onTerminal } from '../ask.ts';
import { openBrowser } from '../open-browser.ts';
import { homeOf, parseCount } from '../options.ts';
import { print } from '../output.ts';

const IDLE_SECONDS = 30 * 60;

interface Options {
  printUrl?: boolean;
  foreground?: boolean;
  port?: number;
  idle: number;
}

function parsePort(text: string): number {
  const port = parseCount(text);
  if (port < 1024 || port > 65535) throw new InvalidArgumentError('Give a port from 1024 to 65535.');
  return port;
}

async function serveHere(home: Home, { port, idle }: Options): Promise<never> {
  const { serveConsole } = await import('../../api/laptop/serve.ts');
  const onListening = (at: number): void => print(`Serving on port ${at}. Get a link with \`gatelog console\`.`);
  if (!(await serveConsole(home, { port, idleMs: idle * 1000, onListening }))) print('The console is running already.');
  process.exit();
}

export function define(command: Command): void {
  command
    .description('open the web app: activity, reviews, policies and outcomes')
    .option('--print-url', 'only print a one-time link')
    .option('--port <number>', 'serve on this port (default: the one from last time)', parsePort)
    .option('--foreground', 'run the server in this process')
    .addOption(new Option('--idle <seconds>').argParser(parseCount).default(IDLE_SECONDS).hideHelp())
    .action(async (options: Options) => {
      const home = homeOf(command);
      if (options.foreground) return serveHere(home, options);
      const link = await consoleLink(home, options.port);
      if (options.printUrl) return print(link);
      print('The console is at this link, which works once:', `  ${link}`, '`gatelog stop` ends its server.');
      if (onTerminal()) openBrowser(link);
    });
}
