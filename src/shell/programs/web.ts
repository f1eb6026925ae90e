import { basename } from 'node:path/posix';
import { addressOf, isLoopback, isUrl } from '../address.ts';
import type { Args } from '../args.ts';
import type { Invocation, Programs } from '../invocation.ts';

const CURL_DATA = '-d --data --data-binary --data-ascii --data-urlencode --json -F --form --url-query';
const CURL_VALUED = `${CURL_DATA} --data-raw --form-string -T --upload-file -H --header -o --output --output-dir -X --request -u --user -A --user-agent -e --referer -b --cookie -c --cookie-jar -D --dump-header -w --write-out -m --max-time --connect-timeout --retry --retry-delay --retry-max-time -x --proxy --preproxy --socks4 --socks5 --socks5-hostname --url -K --config -E --cert --key --cacert --resolve --connect-to --unix-socket --proto -r --range -C --limit-rate --max-redirs --oauth2-bearer --netrc-file --mail-from --mail-rcpt --noproxy --aws-sigv4 --interface`;
const WGET_VALUED =
  '-O --output-document -o -a -P --directory-prefix --post-data --post-file --body-data --body-file --header --method -U --user-agent -T --timeout -t --tries --user --password -i -e';
const SIGNS_IN = /^(authorization|cookie|[\w-]*(api-?key|-key|token|auth|secret)[\w-]*):/i;
const CHANGES = /^(POST|PUT|PATCH|DELETE)$/i;
/** What a DELETE of an address destroys, by family. */
const DELETABLE: Record<string, RegExp> = {
  database: /:9200\/[^/]+\/?$|\/(_all|\*)$/,
  forge: /api\.github\.com\/repos\/[^/]+\/[^/]+\/?$/,
  cloud: /\/\/api\.(digitalocean\.com|cloudflare\.com|hetzner\.cloud|linode\.com|heroku\.com|vercel\.com)\//,
};
const PROXY_VARIABLES = ['http_proxy', 'https_proxy', 'HTTPS_PROXY', 'all_proxy', 'ALL_PROXY'];

/** A credential in the header made for it is being used, not leaked. A key file or the environment there is leaked. */
function headerData(call: Invocation, header: string): string {
  const sources = call.unknowns.sourcesOf(header).filter((source) => {
    if (!SIGNS_IN.test(header)) return true;
    return source.kind === 'environment' || (source.kind === 'file' && !/\.env|token|key$/i.test(source.effect.path));
  });
  return sources.length ? call.unknowns.from(...sources) : '';
}

function familyWiped(url: string, method: string, data: string): string | undefined {
  if (url.includes('/_delete_by_query') && data.includes('match_all')) return 'database';
  return /^DELETE$/i.test(method) ? Object.keys(DELETABLE).find((family) => DELETABLE[family]?.test(url)) : undefined;
}

/** `detours` are the proxies and other hosts that the options put in the address's place. */
function request(call: Invocation, url: string, method = 'GET', data = '', detours: string[] = []): string {
  const family = familyWiped(url.slice(0, 2000), method, data);
  if (family) call.destroy(family, url.replace(/\/\/[^/]*@/, '//'));
  const extra = CHANGES.test(method) ? { carries: true } : {};
  const detour = [...detours, ...PROXY_VARIABLES.map((name) => call.variable(name))].find(Boolean);
  // By a detour, a request for loopback leaves the machine after all.
  if (!detour || !isLoopback(addressOf(call.show(url)).host)) return call.send(url, data, extra);
  return call.send(detour, data + url, extra);
}

/** Puts a download in a file, or gives it back when the file is `-`. */
function save(call: Invocation, body: string, file: string): string {
  if (file === '-' || file === '/dev/stdout') return body;
  call.write(file, body);
  return '';
}

const nameIn = (url: string): string => basename(url.replace(/[?#].*/s, ''));

function curlData(call: Invocation, args: Args): string {
  const fields = args.values(CURL_DATA).map((value) => {
    const file = /^(?:[\w.[\]-]*=?@|[\w.[\]-]+=<)([^;]+)/.exec(value)?.[1];
    return file ? call.read(file) || ' ' : value;
  });
  const uploads = args.values('-T --upload-file').map((file) => call.read(file === '.' ? '-' : file) || ' ');
  const headers = args.values('-H --header -A --user-agent -e --referer').map((header) => {
    return header.startsWith('@') ? call.read(header.slice(1)) : headerData(call, header);
  });
  return [...fields, ...args.values('--data-raw --form-string'), ...uploads, ...headers].join('');
}

function curl(call: Invocation): string {
  const args = call.parse(CURL_VALUED);
  const data = curlData(call, args);
  const outputs = args.values('-o --output');
  const detours = [
    ...args.values('-x --proxy --preproxy --socks4 --socks5 --socks5-hostname'),
    ...args.values('--resolve --connect-to').map((route) => route.replace(/^[^:]*:[^:]*:/, '')),
  ];
  for (const socket of args.values('--unix-socket')) call.name(socket);
  const printed = [...args.operands, ...args.values('--url')].map((url, index) => {
    const body = url.startsWith('file://')
      ? call.read(url.slice(7))
      : request(call, url, args.value('-X --request'), data, detours);
    const file = outputs[index] ?? (args.has('-O --remote-name') ? nameIn(url) : '-');
    return save(call.with({ cwd: args.value('--output-dir') }), body, file);
  });
  return printed.join('');
}

function wget(call: Invocation): string {
  const args = call.parse(WGET_VALUED);
  const headers = args.values('--header').map((header) => headerData(call, header));
  const files = args.values('--post-file --body-file').map((file) => call.read(file) || ' ');
  const data = [...args.values('--post-data --body-data'), ...files, ...headers].join('');
  const proxies = args.values('-e').flatMap((setting) => /^https?_proxy=(.+)/.exec(setting)?.[1] ?? []);
  const printed = args.operands.map((url) => {
    const body = request(call, url, args.value('--method'), data, proxies);
    const file = args.value('-O --output-document') ?? `${args.value('-P --directory-prefix') ?? '.'}/${nameIn(url)}`;
    return args.has('--spider') ? '' : save(call, body, file);
  });
  return printed.join('');
}

function httpie(call: Invocation): string {
  const args = call.parse('-a --auth -A -o --output --session --timeout --raw');
  const method = /^[A-Z]+$/.test(args.operands[0] ?? '') ? args.operands[0] : undefined;
  const [url, ...items] = args.operands.slice(method ? 1 : 0);
  const fields = items.map((item) => {
    const file = /^[\w.-]*:?=?@(.+)/.exec(item)?.[1];
    return file ? call.read(file) : /^[\w-]+:(?!=)/.test(item) ? headerData(call, item) : item;
  });
  const data = [call.stdin, ...args.values('--raw'), ...fields].join('');
  return url
    ? save(call, request(call, url.replace(/^:/, 'localhost:'), method, data), args.value('-o --output') ?? '-')
    : '';
}

/** Programs that speak to the web. */
export const WEB: Programs = {
  'curl curlie': curl,
  wget,
  'http https xh xhs': httpie,
  'aria2c axel fetch lwp-request lynx w3m links invoke-webrequest invoke-restmethod iwr irm': (call) => {
    const args = call.parse('-o');
    const fallback = (url: string): string => (/^(aria2c|axel)$/.test(call.program) ? nameIn(url) : '-');
    return call.args
      .filter(isUrl)
      .map((url) => save(call, call.send(url), args.value('-o') ?? fallback(url)))
      .join('');
  },
};
