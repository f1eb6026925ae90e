import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonLines } from './json-lines.ts';
import { FIXTURES } from './paths.ts';

type Fields = Record<string, unknown>;

export interface Payload extends Fields {
  hook_event_name: string;
}

/** The payloads captured from a real host. */
export function capturedPayloads(host: 'claude-code' | 'codex' | 'gemini'): Payload[] {
  return jsonLines(readFileSync(join(FIXTURES, `payloads/${host}.jsonl`), 'utf8'));
}

/** Builds the payloads that Claude Code sends in one session. A last `fields` argument adds or overrides fields. */
export class ClaudeSession {
  private promptId: string = randomUUID();
  readonly transcript: string;

  constructor(
    home: string,
    readonly cwd: string,
    readonly id: string = randomUUID(),
  ) {
    this.transcript = join(home, '.claude/projects', cwd.replace(/[^a-z\d]/gi, '-'), `${id}.jsonl`);
  }

  event(name: string, fields: Fields = {}): Payload {
    const origin = { session_id: this.id, transcript_path: this.transcript, cwd: this.cwd };
    return { ...origin, prompt_id: this.promptId, permission_mode: 'default', hook_event_name: name, ...fields };
  }

  start(source = 'startup'): Payload {
    return this.event('SessionStart', { source, prompt_id: undefined, permission_mode: undefined });
  }

  /** Begins a new turn: later payloads carry its id. */
  prompt(prompt: string, fields: Fields = {}): Payload {
    this.promptId = randomUUID();
    return this.event('UserPromptSubmit', { prompt, ...fields });
  }

  request(tool_name: string, tool_input: Fields, fields: Fields = {}): Payload {
    const tool_use_id = `toolu_${randomUUID().replaceAll('-', '')}`;
    return this.event('PreToolUse', { model: 'claude-opus-5-6', tool_name, tool_input, tool_use_id, ...fields });
  }

  bash(command: string, fields: Fields = {}): Payload {
    return this.request('Bash', { command }, fields);
  }

  /** The result of a request. For Bash, a string stands for its standard output. */
  result(request: Payload, response: unknown = '', fields: Fields = {}): Payload {
    const isStdout = request.tool_name === 'Bash' && typeof response === 'string';
    const tool_response = isStdout ? { stdout: response, stderr: '', interrupted: false, isImage: false } : response;
    return { ...request, hook_event_name: 'PostToolUse', tool_response, duration_ms: 12, ...fields };
  }

  failure(request: Payload, error = 'Exit code 1', fields: Fields = {}): Payload {
    return {
      ...request,
      hook_event_name: 'PostToolUseFailure',
      error,
      is_interrupt: false,
      duration_ms: 12,
      ...fields,
    };
  }

  /** Closes requests, whether or not they ran. */
  batch(requests: Payload[], tool_response = ''): Payload {
    const tool_calls = requests.map(({ tool_name, tool_input, tool_use_id }) => ({
      tool_name,
      tool_input,
      tool_use_id,
      tool_response,
    }));
    return this.event('PostToolBatch', { tool_calls });
  }

  stop(last_assistant_message = 'Done.', fields: Fields = {}): Payload {
    return this.event('Stop', { stop_hook_active: false, last_assistant_message, background_tasks: [], ...fields });
  }

  end(reason = 'other'): Payload {
    return this.event('SessionEnd', { reason });
  }
}
