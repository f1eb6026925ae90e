import { fill, type Values } from '../../policy/placeholders.ts';
import { type Access, badValue, barred, climbs, MAX_BYTES, outage, respectAirgap } from './reader.ts';

const MAX_REDIRECTS = 3;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Answer {
  status: number;
  /** Read only when called. */
  text(): Promise<string>;
}

/** Each value becomes a part of one segment of the path, or of one value of the query. */
export function fillUrl(template: string, values: Values): URL {
  const query = template.search(/[?#]|$/);
  const filled = fill(template, values, (value, { name, at }) => {
    if (at < query && (value === '.' || climbs(value))) throw badValue(name, 'cannot climb in a path');
    return encodeURIComponent(value);
  });
  const [url, fixed] = [new URL(filled), new URL(template)];
  if (url.origin === fixed.origin) return url;
  throw barred("A parameter would change the contract's host.");
}

async function boundedText({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_BYTES) throw barred('The response is larger than 4 MB.');
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** A GET that stays with its origin, so the headers reach no other. A redirect that is `expected` is the answer. */
export async function get(first: URL, headers: Headers, access: Access, expected: number[] = []): Promise<Answer> {
  respectAirgap(access, first.hostname);
  let url = first;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await access.fetch(url, { headers, redirect: 'manual', signal: access.signal });
    const { status } = response;
    if (!REDIRECTS.includes(status) || expected.includes(status)) return { status, text: () => boundedText(response) };
    await response.body?.cancel();
    url = new URL(response.headers.get('location') ?? '', url);
    if (url.origin !== first.origin)
      throw barred('The service redirects to another host, which Gatelog does not follow.');
  }
  throw outage(`The service redirects more than ${MAX_REDIRECTS} times.`);
}

/** Throws for a status that tells of the service or of our access to it, and nothing of the outcome. */
export function refuseOutage(status: number): void {
  if ([401, 403, 407].includes(status)) throw barred(`The service refused access (status ${status}).`);
  if (status >= 500 || [408, 425, 429].includes(status))
    throw outage(`The service is not answering (status ${status}).`);
}
