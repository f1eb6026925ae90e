import { randomUUID } from 'node:crypto';

type Fields = Record<string, unknown>;

const USAGE = { input_tokens: 3, cache_creation_input_tokens: 410, cache_read_input_tokens: 21_000, output_tokens: 90 };
const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll('-', '')}`;

/** Writes the lines of a Claude Code transcript, in the shape that the real host gives them, a second apart. */
export class TranscriptWriter {
  readonly lines: Fields[] = [];
  private promptId: string = randomUUID();

  constructor(
    readonly cwd: string,
    readonly session: string = randomUUID(),
    private time: number = Date.now() - 24 * 60 * 60 * 1000,
  ) {}

  add(type: string, fields: Fields): this {
    this.time += 1000;
    const place = {
      userType: 'external',
      entrypoint: 'cli',
      cwd: this.cwd,
      sessionId: this.session,
      gitBranch: 'main',
    };
    const order = { parentUuid: this.lines.at(-1)?.uuid ?? null, isSidechain: false, uuid: randomUUID() };
    this.lines.push({
      ...order,
      type,
      timestamp: new Date(this.time).toISOString(),
      ...place,
      version: '2.1.358',
      ...fields,
    });
    return this;
  }

  prompt(content: string, fields: Fields = {}): this {
    this.promptId = randomUUID();
    return this.add('user', { promptId: this.promptId, message: { role: 'user', content }, ...fields });
  }

  /** One line of a message of the model. `message` adds or overrides its fields. */
  says(block: Fields, message: Fields = {}): this {
    const stop_reason = block.type === 'tool_use' ? 'tool_use' : 'end_turn';
    const about = { id: newId('msg'), type: 'message', role: 'assistant', model: 'claude-opus-5-6', usage: USAGE };
    return this.add('assistant', { message: { ...about, stop_reason, content: [block], ...message } });
  }

  reply(text: string, message?: Fields): this {
    return this.says({ type: 'text', text }, message);
  }

  /** A call with what the model was shown of its result, and the result in the tool's own shape. */
  call(name: string, input: Fields, content: string, toolUseResult: unknown, is_error = false): this {
    const id = newId('toolu');
    const message = { role: 'user', content: [{ tool_use_id: id, type: 'tool_result', content, is_error }] };
    return this.says({ type: 'tool_use', id, name, input }).add('user', {
      promptId: this.promptId,
      message,
      toolUseResult,
    });
  }

  bash(command: string, stdout = ''): this {
    return this.call('Bash', { command }, stdout, { stdout, stderr: '', interrupted: false, isImage: false });
  }

  read(filePath: string, content: string): this {
    const numbered = content.split('\n').map((line, at) => `${at + 1}\t${line}`);
    const file = { filePath, content, numLines: numbered.length, startLine: 1, totalLines: numbered.length };
    return this.call('Read', { file_path: filePath }, numbered.join('\n'), { type: 'text', file });
  }

  get text(): string {
    return this.lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  }
}
