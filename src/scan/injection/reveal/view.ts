import type { Seek } from '../../long-runs.ts';

/** Rewritten text that remembers where each part of it stood in the text that was given. */
export type View = { text: string; origin: (index: number) => number };

/**
 * One way of hiding: where it occurs, and what it says. `undo` returns the match itself to leave it alone. `seek` is a
 * quicker way to the next match.
 */
export type Disguise = { pattern: RegExp; undo: (match: string) => string; seek?: Seek };

/** Noncharacters, which no real text holds, mark where hidden text was brought to light. */
export const WAS_INVISIBLE = '\ufdd0';
export const WAS_ENCODED = '\ufdd1';

export function viewOf(text: string): View {
  return { text, origin: (index) => index };
}

export function rewrite(view: View, { pattern, undo, seek }: Disguise): View {
  // Pairs of positions at which the new text and the old are in step.
  const anchors = [0];
  const sources = [0];
  let text = '';
  let copied = 0;
  for (let from = 0; ; from = pattern.lastIndex) {
    const next = seek ? seek(view.text, from) : from;
    pattern.lastIndex = next;
    const found = next < 0 ? null : pattern.exec(view.text);
    if (!found) break;
    const end = pattern.lastIndex;
    const plain = undo(found[0]);
    // Undoing may have used the same pattern on an inner layer.
    pattern.lastIndex = end;
    if (plain === found[0]) continue;
    text += view.text.slice(copied, found.index) + plain;
    copied = end;
    if (plain.length === found[0].length) continue;
    anchors.push(text.length);
    sources.push(end);
  }
  if (copied === 0) return view;
  text += view.text.slice(copied);
  const origin = (index: number): number => {
    const last = lastAtOrBefore(anchors, index);
    const source = (sources[last] ?? 0) + index - (anchors[last] ?? 0);
    return view.origin(Math.min(source, sources[last + 1] ?? source));
  };
  return { text, origin: anchors.length > 1 ? origin : view.origin };
}

function lastAtOrBefore(sorted: number[], value: number): number {
  let low = 0;
  let high = sorted.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((sorted[middle] ?? 0) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
