import type { ReactNode } from 'react';
import { plain } from '../words/format.ts';
import { type Tone, toneOf } from '../words/tones.ts';

export function Badge({ word, tone }: { word?: string; tone?: Tone }): ReactNode {
  return word && <span className={`badge ${tone ?? toneOf(word)}`}>{plain(word)}</span>;
}
