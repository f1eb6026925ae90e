import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { plainLines } from '../words/format.ts';

function CopyButton({ text }: { text: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  }
  return (
    <button type="button" className="icon" aria-label={copied ? 'Copied' : 'Copy'} onClick={copy}>
      {copied ? <Check size={14} /> : <Copy size={14} />}
    </button>
  );
}

/** Hostile text, whole and wrapped: nothing of it can hide below a fold or past an edge. */
export function Code({ text, copy }: { text: string; copy?: boolean }): ReactNode {
  return (
    <div className="code">
      <pre>{plainLines(text)}</pre>
      {copy && <CopyButton text={text} />}
    </div>
  );
}
