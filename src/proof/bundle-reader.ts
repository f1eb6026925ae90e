// Cuts a bundle's text into its records and the rest, so that one of any size and layout is read in bounded memory.
import { isObject } from '../event/json.ts';
import { Fault } from './fault.ts';

const MAX_PIECE_CHARACTERS = 16 * 1024 * 1024;
const MAX_DEPTH = 8;
const [QUOTE, BACKSLASH, COLON, COMMA, OPEN_LIST, CLOSE_LIST, OPEN, CLOSE] = Array.from('"\\:,[]{}', (mark) =>
  mark.charCodeAt(0),
);

/** JSON text, and the number of members that it spells out. */
interface Piece {
  text: string;
  members: number;
}

function membersOf(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const inner = Object.values(value);
  return inner.reduce((sum: number, each) => sum + membersOf(each), isObject(value) ? inner.length : 0);
}

/** `JSON.parse` lets a repeated member hide another, which a reader of the file would still see. */
function parse({ text, members }: Piece): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch {
    throw new Fault('It is not whole JSON: it was cut short or edited, or it is not a bundle.');
  }
  if (membersOf(value) !== members) throw new Fault('It names a field twice.');
  return value;
}

export interface BundleListener {
  /** The list of records begins. `before` has the members that came ahead of it. */
  opened(before: unknown): void;
  record(value: unknown): void;
}

export class BundleReader {
  private readonly envelope: Piece = { text: '', members: 0 };
  private piece = this.envelope;
  private depth = 0;
  private quoted = false;
  private escaped = false;
  private listed = false;

  constructor(private readonly listener: BundleListener) {}

  push(chunk: string): void {
    let from = 0;
    const takeUpTo = (end: number): void => {
      this.piece.text += chunk.slice(from, end);
      from = end;
      if (this.piece.text.length > MAX_PIECE_CHARACTERS) throw new Fault('It has a part of more than 16 MB.');
    };
    for (let at = this.pastText(chunk, 0); at < chunk.length; at = this.pastText(chunk, at + 1)) {
      const code = chunk.charCodeAt(at);
      if (code === QUOTE) this.quoted = true;
      else if (code === COLON) this.piece.members++;
      else if (code === OPEN || code === OPEN_LIST) {
        if (++this.depth > MAX_DEPTH) throw new Fault('It is nested more deeply than a bundle.');
        if (this.depth !== 2 || code !== OPEN_LIST) continue;
        takeUpTo(at + 1);
        this.openList();
      } else if (code === COMMA || code === CLOSE || code === CLOSE_LIST) {
        if (this.depth === 2 && this.piece !== this.envelope) {
          takeUpTo(at);
          this.endRecord(code === COMMA);
          if (code === COMMA) from++;
        }
        if (code !== COMMA) this.depth--;
      }
    }
    takeUpTo(chunk.length);
  }

  /** All but the records, whose list is left empty. */
  finish(): unknown {
    return parse(this.envelope);
  }

  /** The first position from `start` on that lies outside a string. */
  private pastText(chunk: string, start: number): number {
    if (!this.quoted) return start;
    let at = start + Number(this.escaped);
    while (at < chunk.length) {
      const code = chunk.charCodeAt(at);
      at += code === BACKSLASH ? 2 : 1;
      if (code !== QUOTE) continue;
      this.quoted = false;
      break;
    }
    this.escaped = at > chunk.length;
    return at;
  }

  private openList(): void {
    const { text, members } = this.envelope;
    if (!/"records"\s*:\s*\[$/.test(text.slice(-200))) return;
    if (this.listed) throw new Fault('It names a field twice.');
    this.listener.opened(parse({ text: `${text}]}`, members }));
    this.piece = { text: '', members: 0 };
  }

  private endRecord(more: boolean): void {
    if (more || this.listed || this.piece.text.trim()) this.listener.record(parse(this.piece));
    this.listed = true;
    this.piece = more ? { text: '', members: 0 } : this.envelope;
  }
}
