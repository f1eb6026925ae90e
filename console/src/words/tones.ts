export type Tone = 'quiet' | 'good' | 'note' | 'warn' | 'held' | 'bad';

const WORDS: Record<Exclude<Tone, 'quiet'>, string> = {
  good: 'approved used verified active ok live',
  note: 'watch pending open',
  warn: 'flag ask unsupported untrusted credentials note failed',
  held: 'hold proposed stopped',
  bad: 'wall block rejected contradicted hostile fault gap damaged',
};

const TONES = new Map(
  Object.entries(WORDS).flatMap(([tone, words]) => words.split(' ').map((word) => [word, tone as Tone])),
);

/** Each decision, verdict and status has one colour everywhere. */
export const toneOf = (word: string): Tone => TONES.get(word) ?? 'quiet';
