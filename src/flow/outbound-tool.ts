import type { Call } from '../event/call.ts';
import { asObject, asText } from '../event/json.ts';
import { type Destination, destinationsIn, repositoryName } from '../scan/destinations.ts';
import { textsOf } from '../scan/slices.ts';
import type { Situation } from '../session/decider.ts';
import { isWithin } from '../shell/glob.ts';
import { isFilledIn } from './names.ts';
import { type Outbound, staysHere, toolDestination } from './outbound.ts';

const MAX_ADDRESS_CHARS = 8000;

/** A link in a message's body is not where the message goes, so only these members of the input are read. */
const ADDRESSEE =
  /(?:^|_)(?:to|b?cc|recipients?|e?mails?|address(?:es)?|participants?|attendees?|invitees?|ur[li]s?|endpoint|host(?:name)?|webhook|destination|target|remote|repo(?:sitory)?|full_name|channel|phone|number|iban|account)$/;
/** A value that is one mailbox is an addressee under any other name too. */
const MAILBOX = /^[\w.+-]{1,64}@[\w.-]{1,253}$/;
const NOT_AN_ADDRESSEE = /from|sender|author|text|body|content|message|subject|title|query|value|^q?$/;
const LOCAL_SERVER = /^(?:ide|file-?system|fs|git|memory|serena|sequential.?thinking|desktop.?commander)$/i;

function addressees({ input }: Call): (Destination & { path?: string })[] {
  const { owner, repo } = asObject(input);
  const slug = asText(owner) && asText(repo) && repositoryName(`${owner}/${repo}`);
  const found: Destination[] = slug ? [{ kind: 'repository', name: slug }] : [];
  for (const [value, key = ''] of textsOf(input)) {
    const member = key
      .slice(-40)
      .replace(/([a-z])([A-Z])/g, '$1_$2')
      .toLowerCase();
    if (!ADDRESSEE.test(member) && (NOT_AN_ADDRESSEE.test(member) || !MAILBOX.test(value))) continue;
    const text = value.slice(0, MAX_ADDRESS_CHARS);
    const named = [...destinationsIn(member === 'channel' ? text.replace(/^#?/, '#') : text, true)];
    // The first of these kinds says the most: a mailbox's host, or a link's query, is no destination of its own.
    const mailboxes = text.includes('://') ? [] : named.filter(({ kind }) => kind === 'address');
    if (mailboxes.length) found.push(...mailboxes);
    else if (/^\w+:\/\/\S+$/.test(text)) found.push(...named.slice(0, 1));
    else found.push(...named.filter(({ kind, host }) => kind !== 'repository' || host || member.includes('repo')));
  }
  return found;
}

/** A server that edits the project's files is local work, as the host's own file tools are. */
function isLocal({ place }: Situation, { server = '', input }: Call): boolean {
  const { path, file_path } = asObject(input);
  const target = asText(path) ?? asText(file_path) ?? '';
  return LOCAL_SERVER.test(server) || place.project.some((folder) => isWithin(target, folder));
}

/** Where a call of an MCP tool, a web search or one of the host's own sending tools goes. */
export function outboundOfTool(situation: Situation, call: Call): Outbound[] {
  const tags = situation.analysis.tags ?? [];
  const external = call.class === 'mcp' || call.class === 'network';
  if (!tags.includes('sends') && (!external || tags.includes('harmless'))) return [];
  const named = addressees(call);
  const remote = named.filter(({ kind, name }) => kind !== 'host' || !staysHere(name));
  if (remote.length === 0 && (named.length > 0 || (!tags.includes('sends') && isLocal(situation, call)))) return [];

  const links = remote.filter(({ kind, host }) => kind === 'host' || host);
  // A browser that goes to a page follows a link, though its name says that it sends.
  const onlyVisits =
    links.length > 0 && /navigate|goto|open|visit|scrape|crawl/i.test(call.tool.split('__').at(-1) ?? '');
  const { body, data, json } = asObject(call.input);
  const changes = !onlyVisits && call.class !== 'network' && tags.some((tag) => tag !== 'reads');
  const filled = links.some((link) => (body ?? data ?? json) || isFilledIn(situation.state, link, situation.digest));
  const act = changes || filled ? 'data' : links.length ? 'link' : 'query';
  const chosen = remote.length > 0;
  return [{ destinations: chosen ? remote : [toolDestination(call)], act, chosen, payload: call.input }];
}
