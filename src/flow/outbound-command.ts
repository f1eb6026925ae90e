import { basename } from 'node:path';
import type { Call } from '../event/call.ts';
import type { SendEffect, Statement } from '../event/effect.ts';
import { type Destination, destinationAt, destinationOfUrl, destinationsIn } from '../scan/destinations.ts';
import type { Situation } from '../session/decider.ts';
import { isLoopback } from '../shell/address.ts';
import { forgeDestinations, isForgeClient } from './forge.ts';
import { isFilledIn } from './names.ts';
import { sendsOf } from './origin.ts';
import type { Outbound } from './outbound.ts';
import { remoteUrls, repositoryAt } from './remotes.ts';

const DEPOSIT = /^\S+ (?:\S+ )?(?:(?:secrets?|env|variable|secretsmanager) (?:set|put|add|create)|config:set)\b/;
const TAKES_ARGUMENTS = /^(?:curl|wget)$/;
/** An argument that stands for data from elsewhere in the command: a substitution, a variable or standard input. */
const INDIRECT = /[$`]|(?:^|[=@<])(?:-|\/dev\/stdin)$/;

type Send = SendEffect & { statement?: number };

const programOf = (statement?: Statement): string => basename(statement?.argv[0] ?? '');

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
    const remote = urls.flatMap((url) => repositoryAt(url) ?? []).filter(({ name, host = name }) => !isLoopback(host));
    return remote.length ? remote : undefined;
  }
  if (isLoopback(send.host)) return undefined;
  if (send.host) return [(send.url && destinationOfUrl(send.url)) || destinationAt(send.host)];
  return send.purpose ? [{ kind: 'tool', name: program }] : [];
}

/** Restoring what a lock file lists, or running a tool that the project has, brings in nothing that the agent chose. */
function namesPackages({ argv, wrappers = [] }: Statement): boolean {
  const verb = argv.findIndex((word) => /^(?:i|install|add|get|require)$/.test(word));
  const operands = argv
    .slice(verb + 1)
    .filter((word, at, all) => !/^[-.]/.test(word) && !/^(?:-[rce]|--\w+)$/.test(all[at - 1] ?? ''));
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

/** A secret elsewhere in a command, as in `KEY=… npm test && curl …`, is in local use unless something could feed it to the send. */
function payloadOf(situation: Situation, call: Call, send: Send, statement?: Statement): string[] {
  if (call.action.kind !== 'shell') return [send.url ?? ''];
  const own = [...(statement?.argv ?? []), send.url ?? ''];
  const takesInput = send.carries && !send.purpose && !TAKES_ARGUMENTS.test(programOf(statement));
  const writes = situation.analysis.effects.flatMap((effect) => (effect.kind === 'write' ? basename(effect.path) : []));
  const staged = send.carries && writes.some((name) => own.some((word) => word.endsWith(name)));
  const fed = !statement || takesInput || staged || send.files?.length || own.some((word) => INDIRECT.test(word));
  return fed ? [...own, call.action.command, ...situation.analysis.statements.flatMap(({ argv }) => argv)] : own;
}

/** Where a command, or a fetch of a page, goes. */
export async function outboundOfEffects(situation: Situation, call: Call): Promise<Outbound[]> {
  const outbound: Outbound[] = [];
  for (const send of sendsOf(situation.analysis)) {
    const statement = situation.analysis.statements[send.statement ?? -1];
    const destinations = await destinationsOf(situation, send, statement);
    if (!destinations) continue;
    const words = statement?.argv.join(' ').toLowerCase() ?? '';
    const chosen = !send.purpose || send.purpose === 'push' || destinations.some(({ name }) => words.includes(name));
    const [act, payload] = [actOf(situation, send, statement), payloadOf(situation, call, send, statement)];
    const deposits = send.purpose === 'service' && DEPOSIT.test(words);
    outbound.push({ destinations, act, chosen, payload, deposits, files: send.files });
  }
  return outbound;
}
