const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;

export const isUrl = (text: string): boolean => SCHEME.test(text);

/** The host of `[user@]host:path`, as scp, rsync and git write it. */
export const hostOfCopy = (operand: string): string | undefined =>
  isUrl(operand) ? addressOf(operand).host : /^(?:[^/@:]+@)?(\[[^\]]+\]|[^/:]+):/.exec(operand)?.[1];

/** Reads a URL or a bare `[user@]host[:port][/path]`. Numeric hosts come out in their usual form. */
export function addressOf(address: string): { host?: string; url?: string } {
  const url = isUrl(address) ? address : undefined;
  // Only the web's schemes have their hosts normalised, and a port may be a variable.
  const authority = /^[^/?#\\]*/.exec(address.replace(SCHEME, ''))?.[0] ?? '';
  const name = /^(\[[^\]]*\]|[^:]*)/.exec(authority.slice(authority.lastIndexOf('@') + 1))?.[0] ?? '';
  if (name.includes('$') || !URL.canParse(`http://${name}`)) return { url };
  return { host: new URL(`http://${name}`).hostname.replace(/\.$/, ''), url };
}

export const isLoopback = (host: string | undefined): boolean =>
  /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/.test(host ?? '');
