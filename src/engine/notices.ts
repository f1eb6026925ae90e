import type { Event } from '../event/event.ts';
import { plain } from '../event/words.ts';
import { UNSIGNABLE } from '../ledger/checkpoints.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Source } from '../policy/source.ts';
import type { Situation } from '../session/decider.ts';
import type { State } from '../session/state.ts';

const KIND = 'told';

/** The events whose replies a host shows. */
const SHOWN: readonly Event['type'][] = ['session.started', 'prompt.submitted', 'tool.requested', 'reply.finished'];

export const brokenNotice = (error: string): string =>
  `Gatelog cannot use a policy edit, so the last good policy stays in force. ${error}`;

export const untrustedNotice = ({ source, untrusted }: Source): string =>
  plain(`Part of ${source} counts only after \`gatelog trust\`: ${untrusted}.`);

/** What the person should know of Gatelog itself: a fault once a prompt, a wait for trust once a session. */
export function noticesFor({ event, digest }: Situation, state: State, sources: Source[], ledger: Ledger): string[] {
  if (!SHOWN.includes(event.type)) return [];
  const unsignable = ledger.meta(UNSIGNABLE);
  const faults = sources.flatMap(({ error }) => (error ? brokenNotice(error) : []));
  if (unsignable) faults.push(`Gatelog records this session but cannot sign the log. ${unsignable}`);
  const isNews = (text: string, occasion: string): boolean => {
    const key = digest(text);
    if (state.get(KIND, key) === occasion) return false;
    state.set(KIND, key, occasion);
    return true;
  };
  const waits = sources.filter(({ untrusted }) => untrusted).map(untrustedNotice);
  return [...faults.filter((text) => isNews(text, event.prompt ?? '')), ...waits.filter((text) => isNews(text, ''))];
}
