import { setTimeout as sleep } from 'node:timers/promises';
import type { Call, Result } from '../../event/call.ts';
import { asNumber, asObject, asText, type JsonObject } from '../../event/json.ts';
import { statIfThere } from '../../system/files.ts';
import { fromTranscriptEnd } from '../transcript-tail.ts';

/** Codex writes its transcript in the background, so the hook can be a little ahead of it. */
const PAUSES_MS = [0, 10, 40, 150];

type Ending = { exitCode: number; printed?: string };

/** Reads only what Codex itself wrote: a member, or the lines above the command's output. */
function endingIn(line: JsonObject, id: string): Ending | undefined {
  const payload = asObject(line.payload);
  const item = asObject(payload.item ?? payload);
  if ((item.call_id ?? item.id) !== id) return undefined;
  const exitCode = asNumber(item.exit_code) ?? exitCodeAbove(asText(item.output) ?? '');
  return exitCode === undefined ? undefined : { exitCode, printed: asText(item.aggregated_output) };
}

function exitCodeAbove(output: string): number | undefined {
  const [head = ''] = output.slice(0, 400).split(/^Output:/m);
  const digits = /^(?:Exit code:|Process exited with code) (-?\d{1,9})$/m.exec(head)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

async function endingOf(id: string | undefined, transcript = ''): Promise<Ending | undefined> {
  if (!id || !statIfThere(transcript)) return undefined;
  for (const pause of PAUSES_MS) {
    if (pause) await sleep(pause);
    const ending = await fromTranscriptEnd(transcript, id, (line) => endingIn(line, id));
    if (ending) return ending;
  }
  return undefined;
}

/** The payload looks the same whether or not a command failed. With no word from the transcript, neither is assumed. */
export async function resultOf(payload: JsonObject, call: Call): Promise<Result> {
  const output = payload.tool_response ?? null;
  const last = asText(output) ?? '';
  if (call.class !== 'shell') {
    const failed = call.class === 'fs_write' ? exitCodeAbove(last) : asObject(output).isError === true;
    return { output, outcome: failed ? 'failed' : 'completed', replaceable: true };
  }
  const { exitCode, printed = '' } = (await endingOf(call.id, asText(payload.transcript_path))) ?? {};
  // The model reads a slow command in parts, and the hook is given only the last.
  const hasMore = printed.length > last.length && printed.endsWith(last);
  return {
    output: hasMore ? printed : output,
    outcome: exitCode ? 'failed' : 'completed',
    text: printed || last,
    exitCode,
    replaceable: !hasMore,
  };
}
