import { createInterface } from 'node:readline';
import type { Machine } from '../machine.ts';
import { hostProgram } from '../paths.ts';
import type { Finished, Running, RunOptions } from '../process.ts';
import { type Exchange, newsIn, type Scripts, startAnthropicModel, textOf } from './anthropic-model.ts';

export interface ClaudeOptions extends Scripts, Omit<RunOptions, 'input'> {
  /** What the person types, one turn each. */
  prompts?: string[];
  /** The id of a session to resume. */
  resume?: string;
  mode?: string;
  allowedTools?: string[];
  /** Applied on top of the settings files, which stay as they are. */
  settings?: object;
  args?: string[];
}

/** One line of the host's `stream-json` output. */
export interface CliEvent {
  type: string;
  subtype?: string;
  session_id?: string;
  [field: string]: unknown;
}

export interface ClaudeRun extends Finished {
  session: string;
  events: CliEvent[];
  exchanges: Exchange[];
  /** The text that reached the main model before each step: `received[0]` has the prompt, `received[1]` answers step 0. */
  received: string[];
  /** The result of each call of the main model, in order. */
  results: { text: string; isError: boolean }[];
}

function argumentsFor(options: ClaudeOptions): string[] {
  const { mode = 'default', allowedTools = ['Bash', 'Read', 'Write', 'Edit'], resume, settings, args = [] } = options;
  return [
    ...['--print', '--verbose', '--include-hook-events', '--input-format=stream-json', '--output-format=stream-json'],
    ...[`--permission-mode=${mode}`, `--allowedTools=${allowedTools.join(',')}`],
    ...(resume ? ['--resume', resume] : []),
    ...(settings ? ['--settings', JSON.stringify(settings)] : []),
    ...args,
  ];
}

/** Types each prompt once the turn before it has ended, then quits. */
async function converse({ child }: Running, prompts: string[]): Promise<CliEvent[]> {
  const waiting = prompts.values();
  const speak = (): void => {
    const content = waiting.next().value;
    if (content === undefined) child.stdin.end();
    else child.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`);
  };
  const events: CliEvent[] = [];
  speak();
  for await (const line of createInterface({ input: child.stdout })) {
    if (!line.startsWith('{')) continue;
    events.push(JSON.parse(line));
    if (events.at(-1)?.type === 'result') speak();
  }
  return events;
}

/** Runs the real Claude Code on a machine against a scripted model. A test calls `needs('claude')` first. */
export async function runClaude(machine: Machine, options: ClaudeOptions): Promise<ClaudeRun> {
  const model = await startAnthropicModel(options);
  try {
    const env = {
      ANTHROPIC_API_KEY: 'scripted',
      ANTHROPIC_BASE_URL: model.url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_TMPDIR: machine.env.TMPDIR,
      ENABLE_TOOL_SEARCH: 'false',
      ...options.env,
    };
    const { cwd = machine.project, timeoutMs, prompts = ['Go ahead.'] } = options;
    const host = machine.start(hostProgram('claude'), argumentsFor(options), { cwd, timeoutMs, env });
    const [events, finished] = await Promise.all([converse(host, prompts), host.finished]);
    const news = model.exchanges.filter(({ lane }) => lane === 'main').map(({ request }) => newsIn(request));
    return {
      ...finished,
      session: events.findLast((event) => event.session_id)?.session_id ?? '',
      events,
      exchanges: model.exchanges,
      received: news.map((blocks) => textOf(blocks)),
      results: news
        .flat()
        .filter((block) => block.type === 'tool_result')
        .map((block) => ({ text: textOf(block.content), isError: block.is_error === true })),
    };
  } finally {
    model.close();
  }
}
