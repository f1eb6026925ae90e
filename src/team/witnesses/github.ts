// GitHub's webhook deliveries.
import { createHmac } from 'node:crypto';
import type { GitHubAct } from '../../event/acts.ts';
import { GatelogError } from '../../event/error.ts';
import { asNumber, asObject, asText, type Json, type JsonObject } from '../../event/json.ts';
import { parseBody } from '../../event/record.ts';
import { sha256Base64Url } from '../../proof/primitives.ts';
import type { Sighting } from './sighting.ts';

type Seen = Pick<Sighting, 'what' | 'email' | 'tip' | 'moved'> & { acts: GitHubAct[]; on?: string; time?: number };

/** What `X-Hub-Signature-256` must be, for the bytes as they arrived. */
export const signatureOf = (bytes: Uint8Array, secret: string): string =>
  `sha256=${createHmac('sha256', secret).update(bytes).digest('hex')}`;

/** A push gives seconds, and other events a date. */
function timeOf(value: Json | undefined): number | undefined {
  const seconds = asNumber(value);
  return (seconds === undefined ? Date.parse(asText(value) ?? '') : Math.round(seconds * 1000)) || undefined;
}

function push({ ref, after, created, deleted, forced, pusher, repository, head_commit }: JsonObject): Seen {
  const name = asText(ref) ?? '';
  const isTag = name.startsWith('refs/tags/');
  const isByGitHub = asObject(asObject(head_commit).committer).username === 'web-flow';
  // Merging, opening a pull request and making a release each change a ref too.
  const acts: GitHubAct[] = ['git.push'];
  if (isTag) acts.push('github.release');
  else if (created) acts.push('github.open', 'github.repository');
  else if (deleted || isByGitHub) acts.push('github.merge');
  return {
    what: deleted ? `${isTag ? 'tag' : 'branch'} deleted` : forced ? 'forced push' : 'push',
    on: name.replace(/^refs\/(heads|tags)\//, ''),
    acts,
    email: asText(asObject(pusher).email),
    time: timeOf(asObject(repository).pushed_at),
    tip: deleted ? undefined : asText(after),
    moved: !created && !deleted,
  };
}

function pullRequest({ action, number, pull_request }: JsonObject): Seen | undefined {
  const { merged, merged_at, created_at, merge_commit_sha } = asObject(pull_request);
  const on = `#${asNumber(number) ?? ''}`;
  if (action === 'opened') return { what: 'pull request opened', on, acts: ['github.open'], time: timeOf(created_at) };
  if (action !== 'closed' || !merged) return undefined;
  const tip = asText(merge_commit_sha);
  return { what: 'pull request merged', on, acts: ['github.merge'], time: timeOf(merged_at), tip };
}

function release({ action, release: about }: JsonObject): Seen | undefined {
  if (action !== 'published' && action !== 'deleted') return undefined;
  const { tag_name, published_at } = asObject(about);
  const time = action === 'published' ? timeOf(published_at) : undefined;
  return { what: `release ${action}`, on: asText(tag_name), acts: ['github.release'], time };
}

const repository = ({ action }: JsonObject): Seen | undefined =>
  /^(created|deleted|archived|renamed|publicized)$/.test(asText(action) ?? '')
    ? { what: `repository ${action}`, acts: ['github.repository'] }
    : undefined;

const EVENTS = new Map(Object.entries({ push, pull_request: pullRequest, release, repository }));

/** Nothing for an event that no call could have caused, such as `ping`. The signature has been checked. */
export function gitHubSightings(bytes: Uint8Array, headers: Headers): Sighting[] {
  const text = new TextDecoder().decode(bytes);
  const isForm = headers.get('content-type')?.startsWith('application/x-www-form-urlencoded');
  const json = isForm ? (new URLSearchParams(text).get('payload') ?? '') : text;
  const [payload, event] = [parseBody(json), headers.get('x-github-delivery')];
  if (!payload || !event)
    throw new GatelogError('bad-input', 'This is no GitHub delivery.', 'Send JSON, with X-GitHub-Delivery.');
  const seen = EVENTS.get(headers.get('x-github-event') ?? '')?.(payload);
  if (!seen) return [];
  const { on, acts, time = Date.now(), ...rest } = seen;
  const target = [asText(asObject(payload.repository).full_name), on].filter(Boolean).join(' ');
  const actor = asText(asObject(payload.sender).login) ?? '';
  return [{ ...rest, event, digest: sha256Base64Url(json), time, actor, target, acts: [...acts, 'github.any'] }];
}
