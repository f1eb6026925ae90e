import { type Command, Option } from 'commander';
import { serveTeam, type TeamServing } from '../../api/team/serve.ts';
import { GatelogError } from '../../event/error.ts';
import { readText } from '../../system/files.ts';
import { parseCount } from '../options.ts';
import { print } from '../output.ts';
import { DEFAULT_PORT, databaseOf, databaseOption, urlOption } from '../team-options.ts';

type Options = Pick<TeamServing, 'host' | 'port' | 'url'> & { tlsCert?: string; tlsKey?: string };

function tlsOf({ tlsCert, tlsKey }: Options): TeamServing['tls'] {
  if (tlsCert === undefined && tlsKey === undefined) return undefined;
  const [cert, key] = [tlsCert && readText(tlsCert), tlsKey && readText(tlsKey)];
  if (cert && key) return { cert, key };
  throw new GatelogError(
    'bad-input',
    'The certificate or its key is missing.',
    'Give both --tls-cert and --tls-key, as PEM files.',
  );
}

export function define(command: Command): void {
  command
    .description('run the team server')
    .addOption(new Option('--port <n>', 'the port; 0 takes any').default(DEFAULT_PORT).argParser(parseCount))
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .addOption(databaseOption())
    .addOption(urlOption())
    .option('--tls-cert <file>', 'serve https with this certificate chain')
    .option('--tls-key <file>', 'and this private key')
    .action(async (options: Options) => {
      const stopping = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
      const server = await serveTeam({ ...options, database: databaseOf(command), tls: tlsOf(options) });
      print(`Gatelog serves ${server.url}, listening on ${options.host}:${server.port}`);
      await stopping;
      await server.stop();
    });
}
