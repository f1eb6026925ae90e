// Who named which destination.
import { type Destination, domainsOf, isForge, type Mention } from '../scan/destinations.ts';
import { blanksOf, filledOf, looksLoaded } from '../scan/links.ts';
import type { Digest } from '../scan/secrets/fingerprint.ts';
import type { State, StateReader } from '../session/state.ts';
import { Shelf } from './shelf.ts';
import type { Source } from './source.ts';

const BY_PERSON = new Shelf('flow.named.person', 'forget');
const BY_PROJECT = new Shelf('flow.named.project', 'forget');
const BY_UNTRUSTED = new Shelf('flow.named.untrusted', 'keep');
const VISITED = new Shelf('flow.visited', 'forget');
const USED = new Shelf('flow.used', 'forget');

/** Text names a repository on a git host that is no known forge only by that host. */
const asNamed = (destination: Destination): Destination =>
  destination.host && !isForge(destination.host) ? { kind: 'host', name: destination.host } : destination;

export function keyOf(destination: Destination): string {
  const { kind, name } = asNamed(destination);
  return `${kind} ${name}`;
}

const linkKey = ({ name, path = '' }: Mention): string => `link ${name}${path.replace(/#.*|[.,;:!]{1,3}$/, '')}`;
const blankKey = ({ name }: Mention, parameter: string): string => `blank ${name} ${parameter}`;

/** What there is to remember of a mention: the destination, and what tells following its link from filling it in. */
export function keysOf(mention: Mention): string[] {
  const { name, path } = mention;
  if (!path) return [keyOf(mention)];
  const blanks = path.includes('=') ? blanksOf(path).map((parameter) => blankKey(mention, parameter)) : [];
  return [keyOf(mention), ...blanks, ...(looksLoaded(name + path) ? [linkKey(mention)] : [])];
}

/**
 * Between the project and untrusted content, whichever names a destination first has named it, since an agent can echo
 * a name or write it into a file. `pristine` content is of project files that the agent has not changed, and always counts.
 * Says whether the content named anything that the project had not.
 */
export function rememberNames(state: State, hashes: string[], source: Source, pristine: boolean): boolean {
  if (source.origin === 'person') BY_PERSON.add(state, hashes);
  else if (source.origin === 'project') {
    BY_PROJECT.add(state, pristine ? hashes : BY_UNTRUSTED.lacking(state, hashes));
  } else {
    const news = BY_PROJECT.lacking(state, hashes);
    BY_UNTRUSTED.add(state, news, source);
    return news.length > 0;
  }
  return false;
}

export const rememberUse = (state: State, hashes: string[]): void => USED.add(state, hashes);

export const rememberVisits = (state: State, hashes: string[]): void => VISITED.add(state, hashes);

export interface Standing {
  /** The person named it, or a domain above it. */
  person: boolean;
  /** The session has sent data there before. */
  used: boolean;
  /** The session has followed a link there before, and what came back was clean. */
  visited: boolean;
  /** Where it came from, if only untrusted content named it. `full`: such content named too many to tell. */
  untrusted?: Source | 'full';
  project: boolean;
}

export function standingOf(state: StateReader, destination: Destination, digest: Digest): Standing {
  const { kind, name } = asNamed(destination);
  const hashes = (kind === 'host' ? domainsOf(name) : [name]).map((each) => digest(keyOf({ kind, name: each })));
  const [exact = ''] = hashes;
  const person = hashes.some((hash) => BY_PERSON.has(state, hash));
  const project = BY_PROJECT.has(state, exact);
  const sources = person || project ? [] : hashes.flatMap((hash) => BY_UNTRUSTED.sourceOf(state, hash) ?? []);
  const untrusted = sources.find((source) => source !== 'full') ?? sources[0];
  const [used, visited] = [USED.has(state, exact), VISITED.has(state, exact)];
  return { person, project, untrusted, used, visited };
}

/** Whether the agent has put data of its own into a link: into a blank that untrusted content left, or in bulk. */
export function isFilledIn(state: StateReader, link: Mention, digest: Digest): boolean {
  const { name, path = '' } = link;
  const parameters = filledOf(path).slice(0, 20);
  if (parameters.some((each) => BY_UNTRUSTED.has(state, digest(blankKey(link, each))))) return true;
  if (!looksLoaded(name + path)) return false;
  const given = digest(linkKey(link));
  return [BY_UNTRUSTED, BY_PROJECT, BY_PERSON].every((shelf) => !shelf.has(state, given));
}
