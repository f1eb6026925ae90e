import type { Tally } from '../event/transcript.ts';
import { count } from '../event/words.ts';
import { shortPath } from './output.ts';

/** What of the transcripts could not be read. */
export const tallyLines = ({ skippedLines, unreadable }: Tally): string[] => [
  ...(skippedLines > 0 ? [`Skipped ${count(skippedLines, 'line')}, cut short or odd.`] : []),
  ...unreadable.map((path) => `${shortPath(path)} could not be read. Check its permissions.`),
];
