// Adds a table to the end of a TOML file, and takes it out again. All other bytes stay.
import { parse } from 'smol-toml';
import { GatelogError } from '../event/error.ts';
import { asObject, type Json } from '../event/json.ts';
import type { Piece } from '../hosts/guidance.ts';
import { ifPossible } from '../system/attempt.ts';

type Table = Extract<Piece, { kind: 'table' }>;

const eolOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

const linesIn = (text: string, piece: Table): string => `${piece.text}\n`.replaceAll('\n', eolOf(text));

const tableIn = (text: string, { at }: Table): Json | undefined =>
  asObject(asObject(ifPossible(() => parse(text)))[at[0]])[at[1]];

export function withoutTable(text: string, piece: Table): string {
  const lines = linesIn(text, piece);
  const after = text.replace(text.includes(eolOf(text) + lines) ? eolOf(text) + lines : lines, '');
  // A key that the person added below ours would fall into the table above.
  const isOnlyOurs = JSON.stringify(tableIn(text, piece)) === JSON.stringify(tableIn(lines, piece));
  return isOnlyOurs && ifPossible(() => parse(after)) ? after : text;
}

export function withTable(text: string, piece: Table, earlier?: Piece): string {
  if (text.includes(linesIn(text, piece))) return text;
  const rest = earlier?.kind === 'table' ? withoutTable(text, earlier) : text;
  const after = (rest && rest + eolOf(text)) + linesIn(text, piece);
  if (tableIn(after, piece) !== undefined) return after;
  const problem = `${piece.path} is not valid TOML, or has a ${piece.at.join('.')} of its own.`;
  throw new GatelogError('conflict', problem, 'Correct that, and run the command again.');
}
