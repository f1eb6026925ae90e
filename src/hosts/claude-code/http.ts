import { asList, asObject, asText, type Json } from '../../event/json.ts';
import { matchesWildcard } from '../../guard/patterns.ts';
import { bearer, type Endpoint, hookUrl, LOOPBACK } from '../endpoint.ts';
import type { Folders, HttpHooks } from '../host.ts';
import { settingsOrNone } from '../settings-text.ts';
import { settingsFiles } from './folders.ts';
import { entryLimits } from './limits.ts';

/** The host skips an http hook at SessionStart, and each of the two revives a daemon that has gone. */
const ON_RELAY = ['SessionStart', 'UserPromptSubmit'];

const allows = (patterns: readonly Json[], text: string): boolean =>
  patterns.some((pattern) => matchesWildcard(asText(pattern) ?? '', text));

/** The lists of all settings files count together; of single values, the last. */
function obstacles(folders: Folders, endpoint: Endpoint): string[] {
  const layers = Object.values(settingsFiles(folders)).map((file) => {
    const { sandbox, allowedHttpHookUrls } = settingsOrNone(file);
    return { file, sandbox: asObject(sandbox), urls: allowedHttpHookUrls };
  });
  const found: string[] = [];
  const decider = layers.findLast(({ sandbox }) => typeof sandbox.enabled === 'boolean');
  const domains = layers.flatMap(({ sandbox }) => asList(asObject(sandbox.network).allowedDomains));
  if (decider?.sandbox.enabled && !domains.includes(LOOPBACK))
    found.push(`the sandbox that ${decider.file} turns on keeps hooks from ${LOOPBACK}`);
  const limiter = layers.find(({ urls }) => urls !== undefined);
  const allowed = layers.flatMap(({ urls }) => asList(urls));
  if (limiter && !allows(allowed, hookUrl(endpoint, 'claude-code', '')))
    found.push(
      `allowedHttpHookUrls in ${limiter.file} does not allow ${hookUrl(endpoint, '', '').replace(/\/$/, '*')}`,
    );
  return found;
}

export const http: HttpHooks = {
  // The first version seen to honour `onFailure`.
  since: '2.1.328',
  entry: (event, endpoint) =>
    ON_RELAY.includes(event.name)
      ? undefined
      : {
          type: 'http',
          url: hookUrl(endpoint, 'claude-code', event.name),
          headers: { Authorization: bearer(endpoint) },
          ...entryLimits(event),
        },
  obstacles,
};
