import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import type { HookReply } from '../support/installed-hook.ts';
import { type LoggedRecord, Machine } from '../support/machine.ts';
import { ClaudeSession } from '../support/payloads.ts';

export const SUM = 'module.exports = (a, b) => a + b;\n';
export const BROKEN_SUM = 'module.exports = (a, b) => a * b;\n';

export const SUITE = `const { test } = require('node:test');
const assert = require('node:assert');
const sum = require('../src/sum.js');
test('adds', () => assert.equal(sum(1, 2), 3));
test('adds zeros', () => assert.equal(sum(0, 0), 0));
`;

/** A small package whose two tests pass. */
export function packageFiles(scripts: Record<string, string> = {}): Record<string, string> {
  return {
    'package.json': JSON.stringify({ scripts: { test: 'node --test', ...scripts } }),
    'src/sum.js': SUM,
    'test/sum.test.js': SUITE,
    'README.md': '# Sum\n',
  };
}

/** An agent in a project of its own. Its commands really run, between the hooks that Claude Code would call. */
export class Agent {
  readonly session: ClaudeSession;

  constructor(
    readonly machine: Machine,
    readonly folder: string,
  ) {
    this.session = new ClaudeSession(machine.home, folder);
  }

  /** A command of the person's, which no hook sees. */
  async outside(command: string): Promise<string> {
    const { status, stdout, stderr } = await this.machine.run('bash', ['-c', command], { cwd: this.folder });
    if (status !== 0) throw new Error(`${command}: ${stderr}`);
    return stdout.trim();
  }

  async run(command: string, fields = {}): Promise<void> {
    const request = this.session.bash(command, fields);
    await this.machine.hook(request);
    const started = Date.now();
    const { status, stdout, stderr } = await this.machine.run('bash', ['-c', command], { cwd: this.folder });
    const took = { duration_ms: Date.now() - started };
    await this.machine.hook(
      status === 0
        ? this.session.result(request, { stdout, stderr, interrupted: false }, took)
        : this.session.failure(request, `Exit code ${status}\n${stdout}${stderr}`, took),
    );
  }

  /** A command that is not run, with the result that the host is to report. */
  async told(command: string, response: unknown): Promise<string> {
    const request = this.session.bash(command);
    await this.machine.hooks(request, this.session.result(request, response));
    return String(request.tool_use_id);
  }

  async write(path: string, content: string): Promise<void> {
    const request = this.session.request('Write', { file_path: join(this.folder, path), content });
    await this.machine.hook(request);
    this.machine.write(join(this.folder, path), content);
    await this.machine.hook(this.session.result(request, {}));
  }

  async prompt(): Promise<void> {
    await this.machine.hook(this.session.prompt('Go on.'));
  }

  say(reply: string, fields = {}): Promise<HookReply> {
    return this.machine.hook(this.session.stop(reply, fields));
  }

  async records(type: string): Promise<LoggedRecord[]> {
    return (await this.machine.records('--session', this.session.id)).filter((record) => record.type === type);
  }

  /** Ends the turn, and gives what became of its last claim, such as `block: contradicted, failed`. */
  async claim(reply: string): Promise<string> {
    const { decision } = await this.say(reply);
    const { verdict, cause, notes } = (await this.records('claim.judged')).at(-1) ?? {};
    return `${decision ? `${decision}: ` : ''}${[verdict, cause, notes ?? []].flat().join(', ')}`;
  }
}

/** One machine for a file of tests, and a new project and session on it for each. */
export function agents(): (files?: Record<string, string>, options?: { git: boolean }) => Promise<Agent> {
  let machine: Machine;
  let projects = 0;
  beforeAll(async () => {
    machine = new Machine();
    await machine.init();
  });
  afterAll(() => machine.dispose());
  return async (files = packageFiles(), { git } = { git: true }) => {
    const folder = join(machine.home, `project-${++projects}`);
    mkdirSync(folder);
    for (const [path, content] of Object.entries(files)) machine.write(join(folder, path), content);
    const agent = new Agent(machine, folder);
    if (git) await agent.outside('git init -q -b main && git add -A && git commit -qm Start');
    await agent.prompt();
    return agent;
  };
}
