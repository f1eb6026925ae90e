import { plain } from '../../event/words.ts';
import { matchesWildcard } from '../../guard/patterns.ts';
import { findSecrets } from '../../scan/secrets/find.ts';
import type { Decider, Opinion } from '../../session/decider.ts';
import { objectToStop } from '../stop.ts';

const fold = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[^\S\n]+/g, ' ');

/** Checks a final message for secrets, and against the policy's `[[reply]]` patterns, each within one line. */
export const replyCheck: Decider = async ({ event, policy }) => {
  if (event.type !== 'reply.finished' && event.type !== 'subagent.finished') return undefined;
  const secrets = [...new Set(findSecrets(event.text).map(({ kind }) => kind))];
  const lines = policy.reply?.length ? fold(event.text).split('\n') : [];
  const matched = (policy.reply ?? []).filter(({ patterns = [] }) =>
    patterns
      .map((pattern) => `*${fold(pattern)}*`)
      .some((pattern) => lines.some((line) => matchesWildcard(pattern, line))),
  );
  if (!secrets.length && !matched.length) return undefined;

  const sentences = (response: string): string[] =>
    matched
      .filter((rule) => (rule.response ?? 'flag') === response)
      .map(({ name, reason }) => plain(`The reply matches the policy's "${name}". ${reason ?? ''}`.trim()));
  const summary = sentences('block').join(' ');
  // The reply has been shown, so turning it back for a secret would take nothing back.
  const leak = secrets.length
    ? [`The reply holds what looks like a secret (${secrets.join(', ')}). If it is real, replace it.`]
    : [];
  return ({ state, seq }) => {
    const objection = { rule: 'reply', reason: `Gatelog: ${summary} Put that right, then answer again.`, summary };
    const stop: Opinion = summary ? objectToStop(state, seq, event, objection) : {};
    const rules = [...(secrets.length ? ['reply.secret'] : []), ...matched.map(({ name }) => name)];
    return {
      block: stop.block,
      toPerson: [...[...leak, ...sentences('flag')].map((each) => `Gatelog: ${each}`), stop.toPerson]
        .filter(Boolean)
        .join('\n'),
      records: [
        { type: 'reply.flagged', fields: { rules, secrets: secrets.length ? secrets : undefined, reply: seq } },
        ...(stop.records ?? []),
      ],
    };
  };
};
