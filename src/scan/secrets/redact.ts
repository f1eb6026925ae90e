import { findSecrets } from './find.ts';

/** The text with `[redacted]` in place of each credential. */
export function redact(text: string): string {
  let kept = '';
  let from = 0;
  for (const { start, end } of findSecrets(text)) {
    kept += `${text.slice(from, start)}[redacted]`;
    from = end;
  }
  return kept + text.slice(from);
}
