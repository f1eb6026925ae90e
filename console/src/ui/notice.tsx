import { CircleAlert, CircleCheck, Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { plain } from '../words/format.ts';
import type { Tone } from '../words/tones.ts';

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  const Icon = tone === 'good' ? CircleCheck : tone === 'bad' || tone === 'warn' ? CircleAlert : Info;
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon size={16} />
      <div>{children}</div>
    </div>
  );
}

/** A sentence of Gatelog's, in which backticks mark a command. */
export function Sentence({ text }: { text: string }): ReactNode {
  const parts = Array.from(plain(text).matchAll(/`([^`]+)`|`?[^`]*/g));
  return parts.map(({ 0: whole, 1: code, index }) => (code ? <code key={index}>{code}</code> : whole));
}
