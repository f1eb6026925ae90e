import type { Call, Result } from '../../event/call.ts';
import { asObject, asText, type JsonObject } from '../../event/json.ts';

const TRAILER =
  /\n(?:Exit Code: (-?\d{1,9})\n)?(Signal: \w+\n)?(?:Background PIDs: .*\n)?(?:Process Group PGID: \d+\n)?$/;
const TRAILER_CHARS = 4096;

/** The host's own lines come last, so a command that prints their like cannot hide its status. */
function commandResult(content: string): Partial<Result> {
  const told = content.replace(/^<untrusted_context>\n/, '').replace(/\n<\/untrusted_context>$/, '');
  const task = /^Command (?:moved to|is running in) background\D{0,12}(\d+)/.exec(told)?.[1];
  if (task) return { outcome: 'background', task };
  if (told.startsWith('Command was automatically cancelled')) return { outcome: 'timed-out', text: told };
  if (told.startsWith('Command was cancelled')) return { outcome: 'interrupted', text: told };
  if (!told.startsWith('Output: ')) return { text: told };
  const [trailer = '\n', code, signal] = TRAILER.exec(`${told.slice(-TRAILER_CHARS)}\n`) ?? [];
  const text = told.slice('Output: '.length, told.length + 1 - trailer.length).replace(/^\(empty\)$/, '');
  if (Number(code)) return { outcome: 'failed', exitCode: Number(code), text };
  return signal ? { outcome: 'failed', text } : { exitedWell: true, text };
}

export function resultOf(payload: JsonObject, call: Call): Result {
  const { llmContent, error } = asObject(payload.tool_response);
  return {
    output: payload.tool_response ?? null,
    outcome: 'completed',
    replaceable: true,
    ...(call.class === 'shell' && commandResult(asText(llmContent) ?? '')),
    ...(error ? { outcome: 'failed', exitedWell: false } : {}),
  };
}
