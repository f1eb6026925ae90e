import { type Command, Option } from 'commander';
import { serveTeam, type TeamServing } from '../../api/team/serve.ts';
import { GatelogError } from '../../event/error.ts';
import { readText } from '../../system/files.ts';
import { parseCount } from '../options.ts';
import { print } from '../output.ts';
import { DEFAULT_PORT, databaseOf, databaseOption, urlOption } from '../team-options.ts';

type Options = Pick<TeamServing, 'host' | 'port' | 'url'> & {
  tlsCert?: string;
  tlsKey?: string;
  oidcIssuer?: string;
  oidcClient?: string;
  oidcScope?: string;
};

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

function oidcOf({ oidcIssuer: issuer, oidcClient: clientId, oidcScope: scope }: Options): TeamServing['oidc'] {
  if (!issuer && !clientId) return undefined;
  if (issuer && clientId)
    return { issuer, clientId, scope: scope || undefined, clientSecret: process.env.GATELOG_OIDC_SECRET };
  throw new GatelogError(
    'bad-input',
    'The OIDC issuer or client is missing.',
    'Give both --oidc-issuer and --oidc-client.',
  );
}

/** From the environment, since the address may hold a password. */
function mailOf({ GATELOG_SMTP_URL: url, GATELOG_MAIL_FROM: from }: NodeJS.ProcessEnv): TeamServing['mail'] {
  if (!url) return undefined;
  if (from && URL.canParse(url) && /^smtps?:/.test(url)) return { url, from };
  throw new GatelogError(
    'bad-input',
    'Mail is not set up right.',
    'Set GATELOG_SMTP_URL to smtp://… or smtps://…, and GATELOG_MAIL_FROM to an address.',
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
    .addOption(
      new Option('--oidc-issuer <url>', 'let people sign in at this OpenID provider').env('GATELOG_OIDC_ISSUER'),
    )
    .addOption(
      new Option('--oidc-client <id>', 'as this client, whose secret is in GATELOG_OIDC_SECRET').env(
        'GATELOG_OIDC_CLIENT',
      ),
    )
    .addOption(
      new Option('--oidc-scope <scopes>', 'ask for these (default: "openid email profile")').env('GATELOG_OIDC_SCOPE'),
    )
    .action(async (options: Options) => {
      const stopping = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
      const server = await serveTeam({
        ...options,
        database: databaseOf(command),
        tls: tlsOf(options),
        oidc: oidcOf(options),
        vaultKey: process.env.GATELOG_VAULT_KEY,
        mail: mailOf(process.env),
      });
      print(`Gatelog serves ${server.url}, listening on ${options.host}:${server.port}`);
      await stopping;
      await server.stop();
    });
}
