import type { Machine } from '../machine.ts';
import { needs } from '../needs.ts';
import { newMachine } from '../test-machine.ts';
import { runClaude } from './claude-code.ts';
import { codexShell, runCodex, trustCodexHooks } from './codex.ts';
import { geminiShell, runGemini } from './gemini.ts';
import { bash, type HostOptions, type HostRun, type ScriptedCall } from './script.ts';

/** One way of having Gatelog in a real host, so that one scenario can be played on all. */
export interface RealHost {
  title: string;
  name: string;
  shell(command: string): ScriptedCall;
  connected(): Promise<Machine>;
  run(machine: Machine, options: HostOptions): Promise<HostRun>;
}

/** A new machine with the host from test/hosts first on its PATH. */
export function machineWith(program: string, homeName?: string): Machine {
  const path = needs(program);
  const machine = newMachine(homeName);
  machine.program(program, `exec '${path}' "$@"`);
  return machine;
}

async function connected(program: string, ...flags: string[]): Promise<Machine> {
  const machine = machineWith(program, "it's my home");
  await machine.init('--host', program, ...flags);
  return machine;
}

export const CLAUDE: RealHost = {
  title: 'Claude Code',
  name: 'claude-code',
  shell: bash,
  connected: () => connected('claude'),
  run: runClaude,
};

export const CLAUDE_OVER_HTTP: RealHost = {
  ...CLAUDE,
  title: 'Claude Code over http',
  connected: () => connected('claude', '--transport', 'http'),
};

export const CODEX: RealHost = {
  title: 'Codex',
  name: 'codex',
  shell: codexShell,
  async connected() {
    const machine = await connected('codex');
    await trustCodexHooks(machine);
    return machine;
  },
  run: runCodex,
};

export const GEMINI: RealHost = {
  title: 'Gemini CLI',
  name: 'gemini',
  shell: geminiShell,
  connected: () => connected('gemini'),
  run: runGemini,
};

export const REAL_HOSTS = [CLAUDE, CLAUDE_OVER_HTTP, CODEX, GEMINI];
