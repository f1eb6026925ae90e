const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Whether a secret may travel to this address: over TLS, or without leaving the machine. */
export function isPrivateEnough(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, hostname } = new URL(address);
  return protocol === 'https:' || (protocol === 'http:' && LOOPBACK.test(hostname));
}
