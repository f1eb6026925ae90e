import type { ReadBacks } from '../../policy/contract.ts';
import type { Values } from '../../policy/placeholders.ts';
import { contentMismatch, listOf, mismatch, parseJson } from './content.ts';
import { met, type Reader, type Sight, unmet } from './reader.ts';
import { type Answer, fillUrl, get, refuseOutage } from './request.ts';

type Http = ReadBacks['http'];

const ACCEPTED = 202;
const UNDER_WAY: Sight = { is: 'waiting', finding: 'The service says that the work is under way.' };

/** A bare token goes as a bearer's. One that names its scheme, or has a header of its own, goes as it is. */
function headersOf({ headers, credential_header = 'Authorization' }: Http, credential?: string): Headers {
  const all = new Headers({ accept: 'application/json, */*', 'cache-control': 'no-cache' });
  for (const [name, value] of Object.entries(headers ?? {})) all.set(name, value);
  const isBare = /^authorization$/i.test(credential_header) && !credential?.includes(' ');
  if (credential) all.set(credential_header, isBare ? `Bearer ${credential}` : credential);
  return all;
}

async function sightOf(http: Http, values: Values, answer: Answer): Promise<Sight> {
  const { status } = answer;
  const wanted = http.status === undefined ? undefined : listOf(http.status);
  const isWanted = wanted ? wanted.includes(status) : status >= 200 && status < 300 && status !== ACCEPTED;
  if (!isWanted) refuseOutage(status);
  const text = http.pending || (isWanted && (http.json || http.contains)) ? await answer.text() : '';
  if (http.pending && !mismatch(http.pending, parseJson(text), values)) return UNDER_WAY;
  if (!isWanted && status === ACCEPTED) return UNDER_WAY;
  if (!isWanted) return unmet(`The status is ${status}, not ${wanted?.join(' or ') ?? 'a success'}.`);
  // A page in place of JSON is usually a proxy's or a sign-in's, and says nothing of the outcome.
  const differs = contentMismatch(http, text, values, { what: 'The response', unparsed: 'unseen' });
  return differs ?? met(`The service answers as expected (status ${status}).`);
}

export const http: Reader<Http> = {
  basis: () => 'witnessed',
  prepare(readBack, values) {
    const url = fillUrl(readBack.url, values);
    return async (access) => {
      const answer = await get(url, headersOf(readBack, access.credential), access, listOf(readBack.status ?? []));
      return sightOf(readBack, values, answer);
    };
  },
};
