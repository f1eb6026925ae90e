import type { Call, Result } from '../../event/call.ts';
import type { Happening } from '../../event/event.ts';
import { asNumber, asObject, asText, type JsonObject } from '../../event/json.ts';
import { asId, asWord } from '../payload.ts';

function outcomeOf(response: JsonObject): Result['outcome'] {
  if (response.interrupted === true) return 'interrupted';
  if (response.timedOutAfterMs !== undefined) return 'timed-out';
  return (response.backgroundTaskId ?? response.taskId ?? response.isAsync) ? 'background' : 'completed';
}

function editOf(response: JsonObject): Result['edit'] {
  const before = response.type === 'create' ? null : asText(response.originalFile ?? response.original_file);
  const [old, replacement] = [asText(response.oldString), (): string => asText(response.newString) ?? ''];
  const edited =
    old === undefined ? undefined : before?.[response.replaceAll ? 'replaceAll' : 'replace'](old, replacement);
  return { before, after: asText(response.content ?? response.updated_file) ?? edited };
}

export function successOf(payload: JsonObject, call: Call): Result {
  const output = payload.tool_response ?? null;
  const runs = call.class === 'shell' || call.class === 'agent_dispatch';
  const response = runs ? asObject(output) : {};
  const printed = [asText(output), asText(response.stdout), asText(response.stderr)].filter(Boolean).join('\n');
  return {
    output,
    outcome: outcomeOf(response),
    text: call.class === 'shell' ? printed : undefined,
    exitedWell: call.class === 'shell' && outcomeOf(response) === 'completed' && !response.returnCodeInterpretation,
    fullOutputPath: asText(response.persistedOutputPath ?? response.backgroundOutputPath),
    task: asId(response.backgroundTaskId ?? response.taskId ?? (response.isAsync ? response.agentId : undefined)),
    durationMs: asNumber(payload.duration_ms),
    edit: call.class === 'fs_write' ? editOf(asObject(output)) : undefined,
    replaceable: true,
  };
}

export function failureOf(payload: JsonObject, call: Call): Result {
  const text = call.class === 'shell' ? asText(payload.error) : undefined;
  const exitCode = /^Exit code (\d{1,9})\b/.exec(text ?? '')?.[1];
  return {
    output: payload.error ?? null,
    outcome: payload.is_interrupt === true ? 'interrupted' : 'failed',
    text,
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
    durationMs: asNumber(payload.duration_ms),
    replaceable: false,
  };
}

const HEAD = /^\s*<task-notification>(?:\s*<(task-id|tool-use-id|output-file|status)>[^<]*<\/\1>){0,4}\s*/;
const SUMMARY =
  /^<summary>(?:Agent|Background command|Monitor) "([^<]*)" (?:finished|completed|failed|stream ended)(?: \(?(?:with )?exit code \d+\)?)?<\/summary>/;

/** A notification without the host's ids, status and set phrases. All that another could have written stays. */
const reportIn = (text: string): string =>
  text
    .trimEnd()
    .replace(HEAD, '')
    .replace(SUMMARY, '$1')
    .replace(/<\/task-notification>$/, '');

/** The prompt channel also carries reports of background tasks and subagents. */
export function promptOf(text: string): Happening {
  if (!/^\s*<task-notification>/.test(text)) return { type: 'prompt.submitted', text };
  // The host's own fields come first. What follows the summary is the task's output, and could imitate them.
  const end = text.indexOf('</summary>');
  const head = end === -1 ? text.slice(0, 4096) : text.slice(0, end);
  const field = (name: string): string | undefined => new RegExp(`<${name}>([^<]*)</${name}>`).exec(head)?.[1];
  const exitCode = /exit code (\d{1,9})\)?$/.exec(head.slice(-40))?.[1];
  return {
    type: 'task.notified',
    text,
    report: reportIn(text),
    call: asWord(field('tool-use-id')),
    task: asWord(field('task-id')),
    status: asWord(field('status')),
    outputPath: field('output-file'),
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
  };
}
