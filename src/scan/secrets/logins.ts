import { isReference, type Secret, unquoted } from './secret.ts';

const URL_LOGIN = /:\/\/([^\s:/?#@"'`]{0,200})(?::([^\s/"'`]{1,400}))?@([\w.-]{1,253}|\[)/g;
const MIN_TOKEN_AS_USER = 20;

/** The password of `scheme://user:password@host`, or a token that stands in the user's place. */
export function* urlPasswords(text: string): Generator<Secret> {
  if (!text.includes('@')) return;
  for (const { 1: user = '', 2: password, 3: host = '', index } of text.matchAll(URL_LOGIN)) {
    const value = password ?? (user.length >= MIN_TOKEN_AS_USER && /\d/.test(user) ? user : '');
    const start = index + '://'.length + (password ? user.length + 1 : 0);
    if (!isReference(value)) yield { kind: 'url-password', start, end: start + value.length, host: host.toLowerCase() };
  }
}

const VALUE = String.raw`("[^"\n]{1,2000}"|'[^'\n]{1,2000}'|[^\s"'\x60;|&<>-][^\s"'\x60;|&<>]{0,2000})`;
const LATER = String.raw`\b[^\n;|&]{0,300}?[ \t]`;

/** What leads up to a password on a command line. A short flag means one only to certain programs. */
const LEADS = [
  String.raw`--(?!no-)(?:[a-z]{1,20}-){0,3}(?:password|passwd|passphrase|pass|token|secret|api-?key|access-key|secret-key|bearer|secret-string)[ \t]{1,8}`,
  String.raw`-(?:storepass|keypass|password|token)[ \t]{1,8}`,
  String.raw`-pass(?:in|out)?[ \t]{1,8}pass:`,
  `(?:mysql(?:dump|admin|import)?|mariadb(?:-dump)?|7za?|unrar)${LATER}-p`,
  String.raw`sshpass[ \t]{1,8}-p[ \t]{0,8}`,
  String.raw`(?:(?:docker|podman|registry|az|oc|cf) login|mongo(?:sh|dump|restore)?|twine)${LATER}-p[ \t=]{0,8}`,
  String.raw`redis-cli${LATER}-a[ \t]{1,8}`,
  String.raw`(?:sqlcmd|unzip|zip)${LATER}-P[ \t]{0,8}`,
  String.raw`curl${LATER}(?:-b|--cookie)[ \t]{1,8}(?=\S{1,100}=)`,
  String.raw`(?:configure|config) set [^\s]{0,100}(?:secret_access_key|[tT]oken|password)[ \t]{1,8}`,
  String.raw`machine [\w.-]{1,253}\s{1,20}login \S{1,200}\s{1,20}password[ \t]{1,8}`,
  String.raw`Bearer[ \t](?=[\w.~+/-]{16})`,
];
const USER_AND_PASSWORD = String.raw`(?:-[a-zA-Z]{0,5}u|--(?:proxy-)?user|--auth)[ \t=]{0,8}(?:"[^\s:"]{0,200}:([^"\n]{1,400})"|'[^\s:']{0,200}:([^'\n]{1,400})'|[\w.@$-]{0,200}:(?!//)${VALUE})`;

/** Cheap to look for, and in every text that the patterns above match. */
const HINT =
  /-(?<!\w-)(?:[apbP]|[a-zA-Z]{0,5}u|token|storepass|keypass|-[a-z-]{0,63}(?:pass|token|secret|key|bearer|user|auth|cookie))|Bearer|machine |config(?:ure)? set /g;

let commandLine: RegExp | undefined;

/** Passwords on a command line: `--password x`, `mysql -px`, `-u user:x`. */
export function* flagPasswords(text: string): Generator<Secret> {
  for (const [from, to] of hintedLines(text)) {
    for (const secret of passwordsIn(text.slice(from, to)))
      yield { ...secret, start: from + secret.start, end: from + secret.end };
  }
}

/** An entry of `.netrc` is the only lead that runs over several lines. */
const LONGEST_ENTRY = 550;

/** The stretches of whole lines that hold a hint, so that the costly pattern reads no others. */
function hintedLines(text: string): [from: number, to: number][] {
  const stretches: [number, number][] = [];
  for (const { 0: hint, index } of text.matchAll(HINT)) {
    const last = stretches.at(-1);
    const least = index + (hint === 'machine ' ? LONGEST_ENTRY : 0);
    if (last && least < last[1]) continue;
    const lineEnd = text.indexOf('\n', least);
    const to = lineEnd < 0 ? Number.POSITIVE_INFINITY : lineEnd;
    if (last && index < last[1]) last[1] = to;
    else stretches.push([text.lastIndexOf('\n', index) + 1, to]);
  }
  return stretches;
}

function* passwordsIn(text: string): Generator<Secret> {
  commandLine ??= new RegExp(String.raw`(?<![\w-])(?:(?:${LEADS.join('|')})${VALUE}|${USER_AND_PASSWORD})`, 'g');
  for (const { 0: whole, 1: flagged, 2: double, 3: single, 4: bare, index } of text.matchAll(commandLine)) {
    // `docker run -u 1000:1000` and `-u root:root` name a user and a group.
    if (bare !== undefined && /[ =u](?:\d+:\d+|root:root)$/.test(whole)) continue;
    const inQuotes = double ?? single;
    const span = unquoted(flagged ?? bare ?? inQuotes ?? '', index + whole.length - (inQuotes ? 1 : 0));
    const host = /^machine (\S+)/.exec(whole)?.[1];
    if (!isReference(text.slice(span.start, span.end))) yield { kind: 'password', ...span, ...(host && { host }) };
  }
}
