import { isObject, type Json } from '../event/json.ts';

/** A few milliseconds of scanning. */
const SLICE_CHARS = 64 * 1024;
/** Longer than any private key or planted passage, so that what one slice cuts, the next has whole. */
const OVERLAP_CHARS = 8 * 1024;
const MAX_SETTING_CHARS = 4000;

export interface Slice {
  text: string;
  /** Where `text` starts in the whole. */
  offset: number;
  /** What starts here or later is seen again, and whole, in the next slice. */
  handover: number;
  /** `"key": "value"` for the members of objects, since a key can be all that shows a value to be secret. */
  settings: string;
}

/** Every key and text in a value, in order, each text with the key that it stands under. Depth costs no stack. */
export function* textsOf(value: Json | undefined): Generator<[text: string, key?: string]> {
  const pending: [value: Json | undefined, key?: string][] = [[value]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [item, key] = next;
    if (typeof item === 'string') yield [item, key];
    else if (Array.isArray(item)) for (const element of item.toReversed()) pending.push([element, key]);
    else if (isObject(item)) for (const name of Object.keys(item).reverse()) pending.push([item[name], name], [name]);
  }
}

/** Texts joined by blank lines, in overlapping slices: a caller can pause between two, however large the whole. */
export function* slicesOf(texts: Iterable<[text: string, key?: string]>): Generator<Slice> {
  let [text, settings, offset] = ['', '', 0];
  for (const [part, key] of texts) {
    if (!part) continue;
    text += text ? `\n\n${part}` : part;
    if (key && part.length <= MAX_SETTING_CHARS && /pass|pw|secret|token|key|cred|auth|cookie/i.test(key)) {
      settings += `${JSON.stringify(key.slice(-80))}: ${JSON.stringify(part)}\n`;
    }
    while (text.length > SLICE_CHARS + OVERLAP_CHARS) {
      // A slice that began in mid-word would see the end of a name as a name.
      const handover = SLICE_CHARS + Math.max(0, text.slice(SLICE_CHARS, SLICE_CHARS + 500).search(/\s/));
      yield { text: text.slice(0, SLICE_CHARS + OVERLAP_CHARS), offset, handover, settings };
      [text, settings, offset] = [text.slice(handover), '', offset + handover];
    }
  }
  if (text) yield { text, offset, handover: text.length, settings };
}

/** Visits each slice, and lets other work run between two. */
export async function forEachSlice(
  texts: Iterable<[text: string, key?: string]>,
  visit: (slice: Slice) => void,
): Promise<void> {
  for (const slice of slicesOf(texts)) {
    if (slice.offset > 0) await new Promise(setImmediate);
    visit(slice);
  }
}
