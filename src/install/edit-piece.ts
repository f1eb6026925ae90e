// Puts a piece of guidance into a file's text, and takes it out again. Undefined text means no file.
import { isDeepStrictEqual } from 'node:util';
import { GatelogError } from '../event/error.ts';
import { isObject } from '../event/json.ts';
import type { Piece } from '../hosts/guidance.ts';
import { withoutTable, withTable } from './edit-table.ts';
import { isEmpty, SettingsDraft } from './settings-draft.ts';

/** A piece as it was put in, with what taking it out must know. */
export interface Placed {
  piece: Piece;
  /** Whether the file was made for it. */
  created?: boolean;
  /** For a member: how many of the objects around it were there before. */
  depth?: number;
}

type Of<Kind> = Extract<Piece, { kind: Kind }>;

const theirs = ({ path }: Piece, why: string): GatelogError =>
  new GatelogError('conflict', `${path} ${why}.`, 'Remove that, and run the command again.');

const eolOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

function aroundBlock(text: string, piece: Of<'block'>): [head: string, tail: string] | undefined {
  const [begin, end] = piece.marks;
  const [from, to] = [text.lastIndexOf(begin), text.lastIndexOf(end)];
  if (from === -1 && to === -1) return undefined;
  if (from === -1 || to < from) throw theirs(piece, "has only a part of Gatelog's lines");
  return [text.slice(0, from), text.slice(to + end.length)];
}

function withBlock(text: string, piece: Of<'block'>): string {
  const eol = eolOf(text);
  const [head, tail] = aroundBlock(text, piece) ?? [text && text + eol, eol];
  return head + [piece.marks[0], ...piece.text.split('\n'), piece.marks[1]].join(eol) + tail;
}

function withoutBlock(text: string, piece: Of<'block'>): string {
  const around = aroundBlock(text, piece);
  if (!around) return text;
  const [head, tail] = [around[0].replace(/\r?\n$/, ''), around[1].replace(/^\r?\n/, '')];
  return head && tail && !head.endsWith('\n') ? head + eolOf(text) + tail : head + tail;
}

const isSame = (draft: SettingsDraft, piece: Piece | undefined): boolean =>
  piece?.kind === 'member' && isDeepStrictEqual(JSON.parse(JSON.stringify(draft.at(piece.at) ?? null)), piece.value);

function withMember(text: string, piece: Of<'member'>, earlier?: Placed): { text: string; depth?: number } {
  const draft = new SettingsDraft(text, piece.path, piece.lenientJson);
  if (isSame(draft, piece)) return { text, depth: earlier?.depth };
  const depth = piece.at.findIndex((_, at) => !isObject(draft.at(piece.at.slice(0, at + 1))));
  const isTaken = depth === -1 ? !isSame(draft, earlier?.piece) : draft.at(piece.at.slice(0, depth + 1)) !== undefined;
  if (isTaken)
    throw theirs(piece, `has a ${piece.at.slice(0, depth === -1 ? undefined : depth + 1).join('.')} of its own`);
  draft.set(piece.at, piece.value);
  return { text: draft.text, depth: earlier?.depth ?? depth };
}

function withoutMember(text: string, piece: Of<'member'>, { created, depth }: Placed): string | undefined {
  const draft = new SettingsDraft(text, piece.path, piece.lenientJson);
  // Without a depth, nothing says that Gatelog put it there but its being the same.
  if (depth === undefined ? !isSame(draft, piece) : draft.at(piece.at) === undefined) return text;
  draft.set(piece.at);
  for (let at = piece.at.slice(0, -1); at.length > (depth ?? at.length) && isEmpty(draft.at(at)); at = at.slice(0, -1))
    draft.set(at);
  return created && isEmpty(draft.settings) ? undefined : draft.text;
}

/** Throws rather than replace what the person wrote. */
export function withPiece(
  before: string | undefined,
  piece: Piece,
  earlier?: Placed,
): { text: string; depth?: number } {
  if (piece.kind === 'member') return withMember(before ?? '', piece, earlier);
  if (piece.kind === 'table') return { text: withTable(before ?? '', piece, earlier?.piece) };
  if (piece.kind === 'block') return { text: withBlock(before ?? '', piece) };
  const ours = [undefined, piece.text, earlier?.piece.kind === 'file' && earlier.piece.text];
  if (ours.includes(before)) return { text: piece.text };
  throw theirs(piece, 'has text that Gatelog did not write');
}

export function withoutPiece(before: string | undefined, placed: Placed): string | undefined {
  const { piece, created } = placed;
  if (before === undefined) return undefined;
  if (piece.kind === 'member') return withoutMember(before, piece, placed);
  if (piece.kind === 'file') return before === piece.text ? undefined : before;
  const after = piece.kind === 'table' ? withoutTable(before, piece) : withoutBlock(before, piece);
  return created && after === '' ? undefined : after;
}
