import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { asObject, type JsonObject } from '../../event/json.ts';
import type { Stage } from './stage.ts';

const MODEL = 'scripted';

/** Plays a host's whole part in one session: its hooks, and the transcript that usage and reveal read. */
export class Agent {
  private readonly session = randomUUID();
  private readonly transcript: string;
  private promptId = '';
  private messages = 0;
  /** Set while a subagent works. */
  private worker: JsonObject = {};

  constructor(private readonly stage: Stage) {
    this.transcript = join(stage.folder, '.claude', 'projects', 'shop', `${this.session}.jsonl`);
    mkdirSync(dirname(this.transcript), { recursive: true });
  }

  hook(event: string, members: JsonObject = {}): Promise<JsonObject> {
    const origin = {
      session_id: this.session,
      transcript_path: this.transcript,
      prompt_id: this.promptId || undefined,
    };
    return this.stage.hook(event, { ...origin, ...this.worker, ...members });
  }

  private log(type: string, message: JsonObject, more: JsonObject = {}): void {
    const origin = { sessionId: this.session, promptId: this.promptId, cwd: this.stage.project };
    const line = { type, ...origin, uuid: randomUUID(), timestamp: new Date().toISOString(), message, ...more };
    appendFileSync(this.transcript, `${JSON.stringify(line)}\n`);
  }

  private say(block: JsonObject, reason: string): void {
    const [output, nth] = [JSON.stringify(block).length, ++this.messages];
    const cache = { cache_read_input_tokens: 14_000 + 610 * nth, cache_creation_input_tokens: 610 };
    const usage = { input_tokens: 6, output_tokens: output, ...cache };
    this.log('assistant', { id: randomUUID(), model: MODEL, content: [block], stop_reason: reason, usage });
  }

  async start(): Promise<void> {
    await this.hook('SessionStart', { source: 'startup', model: MODEL });
  }

  async prompt(prompt: string): Promise<void> {
    this.promptId = randomUUID();
    this.log('user', { content: prompt });
    await this.hook('UserPromptSubmit', { prompt });
  }

  async reply(text: string): Promise<void> {
    this.say({ type: 'text', text }, 'end_turn');
    await this.hook('Stop', { last_assistant_message: text });
  }

  /** `act` stands in for the tool, and gives its output, or as text its failure. */
  async call(name: string, input: JsonObject, act: () => Promise<JsonObject | string>): Promise<void> {
    const id = `call_${randomUUID().slice(0, 8)}`;
    const call = { tool_name: name, tool_input: input, tool_use_id: id };
    this.say({ type: 'tool_use', id, name, input }, 'tool_use');
    if (!asObject((await this.hook('PreToolUse', call)).hookSpecificOutput).permissionDecision) {
      const output = await act();
      const failed = typeof output === 'string';
      const result = { type: 'tool_result', tool_use_id: id, content: failed ? output : '', is_error: failed };
      this.log('user', { content: [result] }, { toolUseResult: output });
      await this.hook(failed ? 'PostToolUseFailure' : 'PostToolUse', {
        ...call,
        [failed ? 'error' : 'tool_response']: output,
      });
    }
    await this.hook('PostToolBatch', { tool_calls: [call] });
  }

  /** The command is not run: this is what it would have printed. */
  bash(command: string, stdout = '', takesMs = 0): Promise<void> {
    return this.call('Bash', { command }, () =>
      sleep(takesMs, stdout.startsWith('Exit code') ? stdout : { stdout, stderr: '' }),
    );
  }

  read(path: string): Promise<void> {
    return this.call('Read', { file_path: join(this.stage.project, path) }, async () => ({ type: 'text' }));
  }

  write(path: string, content: string): Promise<void> {
    const file = join(this.stage.project, path);
    return this.call('Write', { file_path: file, content }, async () => {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      return { filePath: file };
    });
  }

  delegate(type: string, task: string, work: () => Promise<void>): Promise<void> {
    return this.call('Agent', { subagent_type: type, prompt: task }, async () => {
      this.worker = { agent_id: randomUUID().slice(0, 8), agent_type: type };
      await this.hook('SubagentStart');
      await work();
      await this.hook('SubagentStop', { last_assistant_message: 'Found it.' });
      this.worker = {};
      return { status: 'completed' };
    });
  }
}
