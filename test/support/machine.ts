import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import type { JsonObject } from '../../src/event/json.ts';
import type { Body } from '../../src/event/record.ts';
import { commandLine, type HookReply, type HostSettings, installedEntry, readReply } from './installed-hook.ts';
import { jsonLines } from './json-lines.ts';
import { CLI, SYSTEM_PATH } from './paths.ts';
import { ClaudeSession, type Payload } from './payloads.ts';
import { type Env, type Finished, outputOf, type Running, type RunOptions, start } from './process.ts';

export type LoggedRecord = Body & { details?: JsonObject };

/** A throwaway computer: a HOME with a git project in it, a TMPDIR, and an environment built from nothing. */
export class Machine {
  readonly root: string = realpathSync(mkdtempSync(join(tmpdir(), 'gl-')));
  readonly home: string;
  readonly project: string;
  readonly gatelogHome: string;
  readonly settingsFile: string;
  readonly env: Env;
  /** The Gatelog that `gatelog()` runs. */
  cli: string = CLI;
  private readonly started: Running[] = [];
  private readonly deferred: (() => unknown)[] = [];

  constructor(homeName = 'home') {
    this.home = join(this.root, homeName);
    this.project = join(this.home, 'project');
    this.gatelogHome = join(this.home, '.gatelog');
    this.settingsFile = join(this.home, '.claude/settings.json');
    const [bin, tmp] = [join(this.root, 'bin'), join(this.root, 'tmp')];
    const PATH = [bin, ...SYSTEM_PATH].join(delimiter);
    this.env = { PATH, HOME: this.home, TMPDIR: tmp, SHELL: '/bin/bash', LANG: 'C.UTF-8', GIT_CONFIG_NOSYSTEM: '1' };
    for (const folder of [this.project, bin, tmp]) mkdirSync(folder, { recursive: true });
    this.write('~/.gitconfig', '[user]\nname = Dev\nemail = dev@example.com\n');
    this.git('init', '--quiet', '--initial-branch=main');
    this.git('commit', '--quiet', '--allow-empty', '--message=Start');
  }

  /** A path in the project, or in the home if it starts with `~/`. */
  path(name: string): string {
    return name.startsWith('~/') ? join(this.home, name.slice(2)) : resolve(this.project, name);
  }

  /** Writes text or bytes as they are and anything else as JSON. Returns the full path. */
  write(name: string, content: string | object): string {
    const path = this.path(name);
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
    return path;
  }

  read(name: string): string {
    return readFileSync(this.path(name), 'utf8');
  }

  has(name: string): boolean {
    return existsSync(this.path(name));
  }

  /** Puts a shell script first on the PATH, to stand in for a program. */
  program(name: string, script: string): void {
    chmodSync(this.write(join(this.root, 'bin', name), `#!/bin/sh\n${script}\n`), 0o755);
  }

  git(...args: string[]): string {
    return execFileSync('git', args, { cwd: this.project, env: this.env, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  /** Starts a program in the project. It is ended with the machine, if it lasts that long. */
  start(program: string, args: string[], options: RunOptions = {}): Running {
    const running = start(program, args, { cwd: this.project, ...options, env: { ...this.env, ...options.env } });
    this.started.push(running);
    return running;
  }

  run(program: string, args: string[], options: RunOptions = {}): Promise<Finished> {
    const { child, finished } = this.start(program, args, options);
    child.stdin.end(options.input);
    return finished;
  }

  gatelog(args: string[], options?: RunOptions): Promise<Finished> {
    return this.run(process.execPath, [this.cli, ...args], options);
  }

  /** What a command that must succeed prints with `--json`, line by line. */
  async json<Row = JsonObject>(...args: string[]): Promise<Row[]> {
    return jsonLines(outputOf(await this.gatelog([...args, '--json']), `gatelog ${args.join(' ')}`));
  }

  async init(...flags: string[]): Promise<void> {
    outputOf(await this.gatelog(['init', '--yes', ...flags]), 'gatelog init');
  }

  records(...filters: string[]): Promise<LoggedRecord[]> {
    return this.json('log', ...filters);
  }

  async daemonPid(): Promise<number | undefined> {
    const { stdout } = await this.gatelog(['status', '--json']);
    return JSON.parse(stdout).daemon?.pid ?? undefined;
  }

  policy(toml: string): void {
    this.write('~/.gatelog/policy.toml', toml);
  }

  projectPolicy(toml: string): void {
    this.write('.gatelog/policy.toml', toml);
  }

  settings(): HostSettings {
    return JSON.parse(this.read(this.settingsFile).replace(/^\uFEFF/, ''));
  }

  session(id?: string): ClaudeSession {
    return new ClaudeSession(this.home, this.project, id);
  }

  /** Delivers a payload through the installed hook, as Claude Code would. */
  hook(payload: Payload, options?: RunOptions): Promise<HookReply> {
    return this.rawHook(payload.hook_event_name, JSON.stringify(payload), options);
  }

  /** Delivers payloads one after another. */
  async hooks(...payloads: Payload[]): Promise<HookReply[]> {
    const replies: HookReply[] = [];
    for (const payload of payloads) replies.push(await this.hook(payload));
    return replies;
  }

  /** Gives any bytes to the hook that is installed for an event. */
  async rawHook(event: string, input: string | Uint8Array, options: RunOptions = {}): Promise<HookReply> {
    const entry = installedEntry(this.settings(), event);
    if (!entry) throw new Error(`No hook is installed for ${event}.`);
    const env = { CLAUDE_PROJECT_DIR: this.project, ...options.env };
    return readReply(await this.run(...commandLine(entry), { ...options, env, input }), event);
  }

  /** Has something ended with the machine. */
  defer(end: () => unknown): void {
    this.deferred.push(end);
  }

  async dispose(): Promise<void> {
    for (const end of this.deferred.splice(0)) await end();
    for (const { child } of this.started) child.kill('SIGKILL');
    if (existsSync(this.gatelogHome)) await this.run(process.execPath, [CLI, 'stop'], { cwd: this.root });
    await rm(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
