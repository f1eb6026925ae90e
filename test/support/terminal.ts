import { stripVTControlCharacters } from 'node:util';
import { shellQuote } from '../../src/system/programs.ts';
import type { Machine } from './machine.ts';
import { needs, unavailable } from './needs.ts';
import type { RunOptions } from './process.ts';
import { until } from './until.ts';

export const ENTER = '\r';

/** Keys to press once a prompt has appeared. End a line with ENTER; a yes-or-no question takes `y` or `n` alone. */
export type Answer = [prompt: RegExp, keys: string];

export interface Screen {
  status: number | null;
  /** All that was shown, without colours and cursor movements. */
  text: string;
}

/** Runs `gatelog` on a pseudo-terminal and answers its prompts in order, as a person would. */
export async function onTerminal(
  machine: Machine,
  args: string[],
  answers: Answer[] = [],
  options: RunOptions = {},
): Promise<Screen> {
  if (process.platform !== 'linux') unavailable('it needs the script program of util-linux');
  const command = `stty cols 200 rows 50; exec ${[process.execPath, machine.cli, ...args].map(shellQuote).join(' ')}`;
  const { child, output, finished } = machine.start(needs('script'), ['-qefc', command, '/dev/null'], {
    timeoutMs: 60_000,
    ...options,
    env: { TERM: 'xterm', ...options.env },
  });
  const shown = (from = 0): string => stripVTControlCharacters(output.stdout.slice(from)).replaceAll('\r', '');
  let answered = 0;
  for (const [prompt, keys] of answers) {
    const asked = (): boolean => prompt.test(shown(answered));
    await until('a prompt', () => asked() || child.exitCode !== null).catch(() => child.kill('SIGKILL'));
    if (!asked()) throw new Error(`The terminal never showed ${prompt}:\n${shown()}`);
    answered = output.stdout.length;
    child.stdin.write(keys);
  }
  return { status: (await finished).status, text: shown() };
}
