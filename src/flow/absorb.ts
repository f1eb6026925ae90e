import type { Draft } from '../event/record.ts';
import { count } from '../event/words.ts';
import type { Opinion } from '../session/decider.ts';
import type { State } from '../session/state.ts';
import type { Examined } from './examine.ts';
import { MAX_SECRETS, rememberSecrets } from './known-secrets.ts';
import { rememberNames } from './names.ts';
import { isMostlyOwn, isUntrusted, type Source } from './source.ts';
import { raiseTaint, type Taint } from './taint.ts';

export interface Absorbing {
  source: Source;
  /** The content is of project files that the agent has not changed. */
  pristine?: boolean;
  /** The content holds injected instructions. */
  flagged?: boolean;
  hostile?: Taint['hostile'];
}

/** Takes what some content held into the session's memory, and gives the records that seal what was news. */
export function absorb(
  state: State,
  examined: Examined,
  { source, pristine = false, flagged, hostile }: Absorbing,
): Opinion {
  const { origin, seq, tool } = source;
  const namesNews = rememberNames(state, examined.names, source, pristine);
  const { added, dropped } = rememberSecrets(state, examined.secrets, source);
  const untrusted = isUntrusted(origin) && (!isMostlyOwn(origin) || namesNews || flagged);
  // What a public page shows, or a link holds, is no credential of the person's.
  const credentials = origin !== 'web' && examined.secrets.some(({ link }) => !link);

  const records: Draft[] = [];
  const unremembered = dropped + examined.moreSecrets;
  if (added.length || unremembered) {
    const kinds = [...new Set(added.map(({ kind }) => kind))];
    const fields = { about: seq, tool, origin, kinds, count: added.length, unremembered: unremembered || undefined };
    records.push({ type: 'finding.secret', fields });
  }
  records.push(
    ...raiseTaint(state, {
      untrusted: untrusted ? source : undefined,
      credentials: credentials ? source : undefined,
      hostile,
    }),
  );
  const limit = `Gatelog remembers ${count(MAX_SECRETS, 'secret')} a session, and will not recognise ${count(unremembered, 'further one')}.`;
  return { records, toPerson: unremembered ? limit : undefined };
}
