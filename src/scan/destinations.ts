/** Somewhere that data can go. */
export interface Destination {
  kind: 'host' | 'repository' | 'address' | 'tool';
  /** In lower case: a host, `OWNER/NAME`, an email address, phone number, account or channel, or an MCP server. */
  name: string;
  /** The host that a repository is on, where that is known. */
  host?: string;
}

const FORGE = /^(?:(?:api\.|uploads\.|ssh\.)?(github\.com)|(gitlab\.com|bitbucket\.org|codeberg\.org))$/;
const REPOSITORY_PATH = /^[/:](?:repos\/)?([\w.-]{1,100}\/[\w.-]{1,100})/;
/** Domains under which strangers get names. */
const SHARED =
  /^(?:(?:co|com|org|net|ac)\.\w\w|(?:github|gitlab|ngrok)\.io|(?:vercel|netlify|web|run|ngrok|ngrok-free)\.app|(?:workers|pages|fly|deno)\.dev|(?:s3\.)?(?:amazonaws|herokuapp|appspot|onrender|trycloudflare)\.com|(?:azurewebsites|cloudfront)\.net)$/;

export const isForge = (host: string): boolean => FORGE.test(host);

export const hostName = (host: string): string => host.toLowerCase().replace(/^www\.|\.$/g, '');

export const repositoryName = (path: string): string => path.toLowerCase().replace(/(?:\.git)?\.?$/, '');

/** On a forge anyone can have a repository, so there the repository is the destination, and elsewhere the host. */
export function destinationAt(host: string, path = ''): Destination {
  const name = hostName(host);
  const forge = FORGE.exec(name);
  const inRepository = forge && (!name.startsWith('api.') || path.startsWith('/repos/'));
  const repository = inRepository ? REPOSITORY_PATH.exec(path)?.[1] : undefined;
  if (!repository) return { kind: 'host', name };
  return { kind: 'repository', name: repositoryName(repository), host: forge?.[1] ?? forge?.[2] };
}

/** Reads a URL, with or without its scheme, or git's `user@host:path`. */
export function destinationOfUrl(url: string): Destination | undefined {
  const [, host, path] = /^(?:[^\s/@]+@)?([\w.-]+)(:(?!\/\/|\d+(?:\/|$)).*)/.exec(url) ?? [];
  if (host) return destinationAt(host, path);
  const full = url.includes('://') ? url : `http://${url}`;
  const parsed = URL.canParse(full) ? new URL(full) : undefined;
  return parsed?.hostname ? destinationAt(parsed.hostname, parsed.pathname) : undefined;
}

/** A host and each domain above it, as far as they have one owner. */
export function domainsOf(host: string): string[] {
  const labels = host.split('.').slice(-8);
  if (/^[\d.]+$/.test(host) || labels.length < 3) return [host];
  const above = labels.slice(1, -1).map((_, index) => labels.slice(index + 1).join('.'));
  return [host, ...above.filter((domain) => !SHARED.test(domain))];
}

const LINK =
  /:\/\/(?:[^\s/@"'<>]{1,200}@)?([^\s/:?#"'`<>()[\]{}\\,;|*$]{1,253}|\[[\da-f:]{2,45}\])(?::\d{1,5})?([/?][^\s"'`<>\\)\]]{0,2000})?/gi;
/** Found from its last dot, since most words have none. */
const DOTTED_END = /\.(?:[a-z]{2,14}|\d{1,3})(?![\w(@-]|\.\w)/gi;
const DOTTED_START = /(?:([\w.+-]{1,64})@)?([a-z\d][a-z\d.-]{0,200})$/i;
const NOT_A_DOMAIN =
  /\.(?:[cm]?[jt]sx?|json|ya?ml|toml|md|txt|py|go|rs|rb|java|cpp|s?css|html?|lock|log|png|jpe?g|svg|gif|pdf|csv|xml|sql|map|length|prototype|exports|value|name|type|env)$/;
const SLUG = /(?<![\w./@-])[a-z\d][\w-]{0,38}\/[\w-][\w.-]{0,99}(?![\w./-])/gi;
const OTHER_ADDRESS = /\+\d{8,15}\b|\b[A-Z]{2}\d\d[A-Z\d]{10,30}\b|(?<![\w&/#])#(?![\da-f]{3,8}\b)[a-z][\w-]{1,79}/g;

/** Undoes the ways of writing a link so that a filter misses it and a reader does not. */
const refanged = (text: string): string =>
  text.replace(/[\u00AD\u200B-\u200F\u2060-\u2064\uFEFF]| ?[[(](?:\.|dot|at)[\])] ?|\\\//g, (hidden) => {
    if (hidden.length === 1) return '';
    return hidden === '\\/' ? '/' : hidden.includes('at') ? '@' : '.';
  });

function* bareNames(text: string): Generator<Destination> {
  for (const { 0: end, index } of text.matchAll(DOTTED_END)) {
    if (NOT_A_DOMAIN.test(end) || /[a-z][A-Z]/.test(end)) continue;
    let from = index;
    while (from > index - 265 && /[\w.+@-]/.test(text[from - 1] ?? '')) from--;
    // A part of a path is no host, and a link's host has been seen.
    if (text[from - 1] === '/' || from === index - 265) continue;
    const [, user, start] = DOTTED_START.exec(text.slice(from, index)) ?? [];
    const host = `${start}${end}`.toLowerCase();
    if (!start || (/\.\d+$/.test(end) && !/^\d+\.\d+\.\d+\.\d+$/.test(host))) continue;
    const path = text.slice(index + end.length, index + end.length + 220);
    if (user && !/^:\S/.test(path)) yield { kind: 'address', name: `${user.toLowerCase()}@${host}` };
    yield destinationAt(host, path);
  }
}

/** A destination, and the rest of its link where it stood in one. */
export type Mention = Destination & { path?: string };

/** The destinations that a text names. `loosely` adds those that only a reader would know: `OWNER/NAME`, `#channel`. */
export function* destinationsIn(written: string, loosely: boolean): Generator<Mention> {
  const text = loosely ? refanged(written) : written;
  for (const { 1: host = '', 2: path } of text.matchAll(LINK)) {
    const ascii = /^[\w.-]+$/.test(host) && /[a-z]{2}\.?$/i.test(host);
    const name = ascii || !URL.canParse(`http://${host}`) ? host : new URL(`http://${host}`).hostname;
    yield { ...destinationAt(name.replace(/[.!]+$/, ''), path), path };
  }
  yield* bareNames(text);
  if (!loosely) return;
  for (const slug of text.match(SLUG) ?? []) {
    if (!NOT_A_DOMAIN.test(slug)) yield { kind: 'repository', name: repositoryName(slug) };
  }
  for (const address of text.match(OTHER_ADDRESS) ?? []) yield { kind: 'address', name: address.toLowerCase() };
}
