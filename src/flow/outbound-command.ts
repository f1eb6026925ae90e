import type { Call } from '../event/call.ts';
import { type Analysis, programOf, type SendEffect, type Statement } from '../event/effect.ts';
import { type Destination, destinationAt, destinationOfUrl, destinationsIn } from '../scan/destinations.ts';
import type { Situation } from '../session/decider.ts';
import { programFor } from '../shell/programs/all.ts';
import { forgeDestinations, isForgeClient } from './forge.ts';
import { isFilledIn } from './names.ts';
import { sendsOf } from './origin.ts';
import { type Outbound, staysHere } from './outbound.ts';
import { payloadOf } from './payload.ts';
import { remoteUrls, repositoryAt } from './remotes.ts';

const DEPOSIT = /^\S+ (?:\S+ )?(?:(?:secrets?|env|variable|secretsmanager) (?:set|put|add|create)|config:set)\b/;
/** What these do depends on a script that the guard may not see, or on a browser. */
const OPAQUE = /^(?:node|python[\d.]*|ruby|perl|php|deno|bun|tsx|open|xdg-open)$/;

type Send = SendEffect & { statement?: number };

/** A registry other than the default: `--registry URL`, or the host that starts an image's name. */
function registryOf({ argv }: Statement): Destination | undefined {
  const flagged = /--(?:registry|repository-url|publish-url|index|host|source)[= ](https?:\S+)/.exec(
    argv.join(' '),
  )?.[1];
  const image = argv[argv.indexOf('push') + 1];
  const given =
    flagged ?? (argv.includes('push') ? /^(?:oci:\/\/)?([\w-]+[.:][\w.:-]+)\//.exec(image ?? '')?.[1] : undefined);
  return given === undefined ? undefined : destinationOfUrl(given);
}

/** Undefined where the send stays on this machine, or goes to a remote that git does not have. */
async function destinationsOf(
  situation: Situation,
  send: Send,
  statement?: Statement,
): Promise<Destination[] | undefined> {
  const program = programOf(statement);
  if (statement && isForgeClient(program)) return forgeDestinations(situation, send, statement);
  if (program === 'git' && (send.purpose === 'push' || send.purpose === 'fetch')) {
    const spelled = send.url ?? statement?.argv.find((word) => send.host && word.includes(send.host));
    if (!spelled && send.gitRemote?.includes('$')) return [];
    const urls = spelled ? [spelled] : await remoteUrls(situation, send);
    const remote = urls.flatMap((url) => repositoryAt(url) ?? []).filter(({ name, host = name }) => !staysHere(host));
    return remote.length ? remote : undefined;
  }
  const registry = send.purpose === 'publish' && statement ? registryOf(statement) : undefined;
  if (staysHere(registry?.name ?? send.host)) return undefined;
  if (registry) return [registry];
  if (send.host) return [(send.url && destinationOfUrl(send.url)) || destinationAt(send.host)];
  return send.purpose ? [{ kind: 'tool', name: program }] : [];
}

/** Restoring what a lock file lists, or running a tool that the project has, brings in nothing that the agent chose. */
function namesPackages({ argv, wrappers = [] }: Statement): boolean {
  const verb = argv.findIndex((word) => /^(?:i|install|add|get|require)$/.test(word));
  const operands = argv
    .slice(verb + 1)
    .filter(
      (word, at, all) => !/^[-.]|(?:workspace|file|link):/.test(word) && !/^(?:-[rce]|--\w+)$/.test(all[at - 1] ?? ''),
    );
  return wrappers.every((wrapper) => !/^(?:npx|bunx|pnpm|yarn)/.test(wrapper)) && verb > 0 && operands.length > 0;
}

function actOf({ state, digest }: Situation, send: Send, statement?: Statement): Outbound['act'] {
  if (send.purpose === 'push') return 'push';
  if (send.carries || send.purpose === 'publish') return 'data';
  if (send.purpose === 'install') return statement && namesPackages(statement) ? 'install' : 'query';
  if (send.purpose === 'service') return 'query';
  const [link] = send.url ? destinationsIn(send.url, false) : [];
  return link && isFilledIn(state, link, digest) ? 'data' : 'link';
}

/** A program that nothing is known of, and that is given a link, may well send its arguments there. */
function possibleSends({ statements, effects }: Analysis): Outbound[] {
  const sending = new Set(effects.filter(({ kind }) => kind === 'send').map(({ statement }) => statement));
  return statements.flatMap((statement, index) => {
    const program = programOf(statement);
    if (sending.has(index) || (programFor(program) && !OPAQUE.test(program))) return [];
    const links = statement.argv.flatMap((word) => /^(?:--[\w-]+=)?(https?:\/\/\S+)$/.exec(word)?.[1] ?? []);
    const destinations = links.flatMap((link) => destinationOfUrl(link) ?? []).filter(({ name }) => !staysHere(name));
    return destinations.length
      ? { destinations, act: 'query', chosen: true, unsure: true, payload: statement.argv }
      : [];
  });
}

/** Where a command, or a fetch of a page, goes. */
export async function outboundOfEffects(situation: Situation, call: Call): Promise<Outbound[]> {
  const { analysis } = situation;
  const command = call.action.kind === 'shell' ? call.action.command : '';
  const outbound = possibleSends(analysis);
  for (const send of sendsOf(analysis)) {
    const statement = analysis.statements[send.statement ?? -1];
    const destinations = await destinationsOf(situation, send, statement);
    if (!destinations) continue;
    const words = statement?.argv.join(' ').toLowerCase() ?? '';
    const chosen = !send.purpose || send.purpose === 'push' || destinations.some(({ name }) => words.includes(name));
    const [act, payload] = [actOf(situation, send, statement), payloadOf(command, analysis, send, statement)];
    const deposits = send.purpose === 'service' && DEPOSIT.test(words);
    outbound.push({ destinations, act, chosen, payload, deposits, files: send.files });
  }
  return outbound;
}
