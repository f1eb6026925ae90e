// One line of MCP's stdio transport is one JSON-RPC message, or a batch of them.
import { type Node, parseTree } from 'jsonc-parser';
import { asList, asObject, isObject, type Json, type JsonObject } from '../../event/json.ts';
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

/** A value as JSON. Whatever it shares with `was`, which lies at `node` in `text`, keeps its own spelling. */
function spelt(value: Json, was: Json | undefined, node: Node | undefined, text: string): string {
  if (node && value === was) return text.slice(node.offset, node.offset + node.length);
  const children = node?.children ?? [];
  if (Array.isArray(value)) return `[${value.map((item, at) => spelt(item, asList(was)[at], children[at], text))}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const nodes = new Map(children.map(({ children: [name, member] = [] }) => [name?.value, member]));
  const members = Object.entries(value).flatMap(([name, member]) =>
    member === undefined ? [] : `${JSON.stringify(name)}:${spelt(member, asObject(was)[name], nodes.get(name), text)}`,
  );
  return `{${members}}`;
}

/** The line with each message's fate. What goes on keeps its own text, so no number loses a digit. */
export function rewritten({ bytes, isBatch, messages = [] }: Line, fates: Fate[]): Buffer | string | undefined {
  if (fates.every((fate) => fate === 'as it is')) return bytes;
  const text = textOf(bytes);
  // Nesting too deep for this parser costs only the spelling.
  const tree = ifPossible(() => parseTree(text));
  const nodes = isBatch ? tree?.children : [tree];
  const kept = fates.flatMap((fate, at) => {
    const message = fate === 'as it is' ? messages[at] : fate;
    return message ? spelt(message, messages[at], nodes?.[at], text) : [];
  });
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
