import { onTestFinished } from 'vitest';
import { type Means, readBackOf } from '../../src/outcomes/readers/read-back.ts';
import type { Sight } from '../../src/outcomes/readers/reader.ts';
import type { ReadBacks } from '../../src/policy/contract.ts';
import type { Values } from '../../src/policy/placeholders.ts';
import { type Handler, serveLoopback } from './loopback.ts';

/** One look, with `secret` as the value of any credential. */
export function lookAt(
  readBack: Partial<ReadBacks>,
  values: Values = {},
  { folder = '/', secret, ...means }: Partial<Means> & { folder?: string; secret?: string } = {},
): Promise<Sight> {
  return readBackOf(readBack, values, folder).look({ fetch, airgap: false, credential: () => secret, ...means });
}

/** The address of a loopback service that lasts for the running test. */
export async function service(handle: Handler): Promise<string> {
  const { url, close } = await serveLoopback(handle);
  onTestFinished(close);
  return url;
}
