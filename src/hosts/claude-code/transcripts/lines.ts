// Reads single lines of a transcript into what the hooks would have been given.
import type { Call } from '../../../event/call.ts';
import type { Happening } from '../../../event/event.ts';
import { asList, asNumber, asObject, asText, type Json, type JsonObject } from '../../../event/json.ts';
import type { PastMessage } from '../../../event/transcript.ts';
import { failureOf, successOf } from '../results.ts';

/** What the host itself writes into the person's turn. */
const HOST_TEXT = /^(<(local-command-|bash-(input|stdout|stderr)|command-name>)|\[Request interrupted by user)/;
const DENIAL =
  /^(The user doesn't want to|Permission (to|for) .* denied|Claude requested permissions|PreToolUse:\S+ hook)/;

export const blocksOf = (content: Json | undefined): JsonObject[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : asList(content).map(asObject);

export const textOf = (content: Json | undefined): string =>
  blocksOf(content)
    .flatMap((block) => (block.type === 'text' ? (asText(block.text) ?? []) : []))
    .join('\n');

/** What came through the prompt channel. A skill or a custom command is given as the person typed it. */
export function typedIn(line: JsonObject, text: string): string | undefined {
  if (line.isMeta || line.isCompactSummary || HOST_TEXT.test(text)) return undefined;
  if (!text.startsWith('<command-message>')) return text;
  const part = (name: string): string | undefined => text.split(`<command-${name}>`)[1]?.split(`</command-${name}>`)[0];
  return [part('name'), part('args')].filter(Boolean).join(' ');
}

/** Whether the host turned a call down before any hook could see it. */
export const isRejection = (result: JsonObject): boolean =>
  result.is_error === true && textOf(result.content).startsWith('<tool_use_error>');

export function endOf(call: Call, result: JsonObject, line: JsonObject): Happening {
  const text = textOf(result.content);
  if (result.is_error !== true) {
    // A subagent's transcript has only what the model was shown.
    const shown = call.class === 'shell' ? { stdout: text } : result.content;
    return { type: 'tool.completed', call, result: successOf({ tool_response: line.toolUseResult ?? shown }, call) };
  }
  const isDenied = line.toolDenialKind !== undefined || isRejection(result) || DENIAL.test(text.slice(0, 300));
  if (isDenied) return { type: 'tool.denied', call };
  const failure = { error: text, is_interrupt: text.includes('[Request interrupted by user') };
  return { type: 'tool.failed', call, result: failureOf(failure, call) };
}

export function tokensOf(message: JsonObject): PastMessage['tokens'] {
  const usage = asObject(message.usage);
  return {
    input: asNumber(usage.input_tokens),
    output: asNumber(usage.output_tokens),
    cacheRead: asNumber(usage.cache_read_input_tokens),
    cacheWrite: asNumber(usage.cache_creation_input_tokens),
  };
}
