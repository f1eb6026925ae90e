// One line of MCP's stdio transport is one JSON-RPC message, or a batch of them.
import { parseTree } from 'jsonc-parser';
import { asList, asObject, type Json, type JsonObject } from '../../event/json.ts';
import { ifPossible } from '../../system/attempt.ts';

export interface Line {
  bytes: Buffer;
  isBatch: boolean;
  /** Undefined if the line is not JSON. */
  messages?: JsonObject[];
}

const textOf = (bytes: Buffer): string => new TextDecoder().decode(bytes);

export function readLine(bytes: Buffer): Line {
  const value = ifPossible((): Json => JSON.parse(textOf(bytes)));
  const isBatch = Array.isArray(value);
  return {
    bytes,
    isBatch,
    messages: value === undefined ? undefined : (isBatch ? asList(value) : [value]).map(asObject),
  };
}

/** Clients match an answer to its request whether its id is `7` or `"7"`. */
export const keyOf = (id: Json | undefined): string => (typeof id === 'string' ? id : String(JSON.stringify(id)));

/** What becomes of one message: it goes on as it is, gives way to another, or is left out. */
export type Fate = 'as it is' | JsonObject | undefined;

/** The line with each message's fate. What goes on keeps its own text, so no number loses a digit. */
export function rewritten({ bytes, isBatch }: Line, fates: Fate[]): Buffer | string | undefined {
  if (fates.every((fate) => fate === 'as it is')) return bytes;
  const text = isBatch ? textOf(bytes) : '';
  const originals = parseTree(text)?.children?.map(({ offset, length }) => text.slice(offset, offset + length)) ?? [];
  const kept = fates.flatMap((fate, at) => (fate === 'as it is' ? originals[at] : fate && JSON.stringify(fate)) ?? []);
  if (kept.length === 0) return undefined;
  return isBatch ? `[${kept.join(',')}]\n` : `${kept.join('')}\n`;
}

export const textBlock = (text: string): JsonObject => ({ type: 'text', text });

/** A tool's own failure, since a client shows that to the model. */
export const failure = (id: Json, text: string): JsonObject => ({
  jsonrpc: '2.0',
  id,
  result: { content: [textBlock(text)], isError: true },
});
