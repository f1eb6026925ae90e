import { INJECTION_RULES, scanInjection } from './injection/scan.ts';
import { piecesOf } from './secrets/distinctive.ts';
import { findSecrets } from './secrets/find.ts';
import { redact } from './secrets/redact.ts';
import { slicesOf } from './slices.ts';

const MAX_EXCERPT_CHARS = 400;

/** A finding as a person reads it. Lines and columns count from 1. */
export interface Explained {
  kind: 'injection' | 'secret';
  rule: string;
  reason: string;
  line: number;
  column: number;
  /** The injected text. A secret is never shown. */
  excerpt?: string;
}

type Found = Omit<Explained, 'line' | 'column'> & { start: number };

function findingsIn(text: string): Found[] {
  const secrets = findSecrets(text).filter((secret) => piecesOf(secret, text).length > 0);
  const injections = scanInjection(text).map(({ rule, start, end }): Found => {
    // A span that starts or ends inside a secret would cut it out of the shape by which it is redacted.
    const hidden = secrets.find((secret) => secret.start < end && secret.end > start);
    const excerpt = redact(text.slice(start, Math.max(start, hidden?.start ?? end))).slice(0, MAX_EXCERPT_CHARS);
    return { kind: 'injection', rule, reason: INJECTION_RULES.get(rule) ?? '', start, excerpt };
  });
  const reason = 'A session that sees this secret keeps it from leaving.';
  return [
    ...injections,
    ...secrets.map(({ kind, start }): Found => ({ kind: 'secret', rule: `secret.${kind}`, reason, start })),
  ];
}

/** What a session would find in a text, in order. */
export function explainFindings(text: string): Explained[] {
  const found = [...slicesOf([[text]])].flatMap((slice) =>
    findingsIn(slice.text)
      .filter(({ start }) => start < slice.handover)
      .map((each) => ({ ...each, start: each.start + slice.offset })),
  );
  let [line, lineStart, lineEnd] = [1, 0, text.indexOf('\n')];
  return found
    .sort((a, b) => a.start - b.start)
    .map(({ start, ...finding }) => {
      while (lineEnd >= 0 && lineEnd < start)
        [line, lineStart, lineEnd] = [line + 1, lineEnd + 1, text.indexOf('\n', lineEnd + 1)];
      return { ...finding, line, column: start - lineStart + 1 };
    });
}
