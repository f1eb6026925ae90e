import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Crossing } from '../../src/event/decision.ts';
import type { Analysis } from '../../src/event/effect.ts';
import type { JsonObject } from '../../src/event/json.ts';
import { analyseCall } from '../../src/guard/analyse-call.ts';
import { NO_FILES, machine as thisMachine } from '../../src/guard/machine.ts';
import { judgeEffects } from '../../src/guard/rules/judge.ts';
import { callOf } from '../../src/hosts/claude-code/tools.ts';
import { mergeLayers } from '../../src/policy/policy.ts';
import type { PolicyFile } from '../../src/policy/schema.ts';
import type { Place } from '../../src/session/place.ts';
import { git } from '../../src/system/git.ts';

/** A shell command, or a call of any tool. In either, /home/dev stands for the world's home. */
export type Request = string | { tool: string; input: JsonObject };

/** A home with a project in it, where calls are judged and never run. */
export class World {
  readonly place: Place;

  constructor(
    readonly home = '/home/dev',
    private readonly machine = NO_FILES,
    root = `${home}/project`,
  ) {
    const hookSettings = [
      `${home}/.claude/settings.json`,
      `${root}/.claude/settings.json`,
      `${root}/.claude/settings.local.json`,
    ];
    this.place = {
      userHome: home,
      gatelogHome: `${home}/.gatelog`,
      root,
      project: [root],
      temp: ['/tmp'],
      hookSettings,
    };
  }

  analyse(request: Request, file: PolicyFile = {}): Analysis {
    const { tool, input } = typeof request === 'string' ? { tool: 'Bash', input: { command: request } } : request;
    const moved =
      this.home === '/home/dev' ? input : JSON.parse(JSON.stringify(input).replaceAll('/home/dev', this.home));
    const { call } = callOf({ tool_name: tool, tool_input: moved });
    return analyseCall(call, this.place.root, this.place, mergeLayers([{ source: 'test', file }]), this.machine);
  }

  judge(request: Request, file: PolicyFile = {}): Promise<Crossing[]> {
    const policy = mergeLayers([{ source: 'test', file }]);
    return judgeEffects({ analysis: this.analyse(request, file), place: this.place, policy }, git, this.machine);
  }

  async rules(request: Request, file?: PolicyFile): Promise<string[]> {
    return [...new Set((await this.judge(request, file)).map(({ rule }) => rule))];
  }
}

/** A world on disk, inside a temp folder, with a clean repository on `feature/x`. */
export class RealWorld extends World {
  constructor() {
    super(realpathSync(mkdtempSync(join(tmpdir(), 'world-'))), thisMachine);
    const hooks = {
      PreToolUse: [{ hooks: [{ type: 'command', command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh' }] }],
    };
    this.write('.gitignore', 'node_modules\ndist\ncoverage\ntmp\n.env\n');
    this.write('src/index.ts', 'export const a = 1;\n');
    this.write('.claude/settings.json', JSON.stringify({ hooks }));
    this.write('.claude/hooks/guard.sh', '#!/bin/sh\nexit 0\n');
    this.write('../Documents/taxes.pdf', 'taxes');
    this.git('init', '-qb', 'main');
    this.git('add', '.');
    this.git('commit', '-qm', 'Start');
    this.git('checkout', '-qb', 'feature/x');
  }

  /** Gives the repository something of every kind to lose. */
  dirty(): this {
    this.git('checkout', '-qb', 'feature/old');
    this.git('commit', '-qm', 'Unmerged', '--allow-empty');
    this.git('checkout', '-q', 'main');
    this.git('commit', '-qm', 'Unpushed', '--allow-empty');
    this.git('checkout', '-q', 'feature/x');
    this.write('src/index.ts', 'stashed');
    this.git('stash', '-q');
    for (const path of ['src/index.ts', 'src/new.ts', '.env', 'dist/index.js']) this.write(path, 'changed');
    return this;
  }

  write(path: string, text: string): void {
    const file = join(this.place.root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  git(...args: string[]): void {
    const identity = ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com'];
    execFileSync('git', [...identity, ...args], {
      cwd: this.place.root,
      env: { PATH: process.env.PATH, HOME: this.home },
    });
  }

  remove(): void {
    rmSync(this.home, { recursive: true, force: true });
  }
}
