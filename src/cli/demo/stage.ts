import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { stopConsole } from '../../api/laptop/control.ts';
import { stopDaemon } from '../../daemon/control.ts';
import { asObject, asText, type JsonObject } from '../../event/json.ts';
import { readConnections } from '../../hosts/connections.ts';
import { ourEntries } from '../../hosts/hook-entries.ts';
import { readSettings } from '../../hosts/settings-text.ts';
import { runHook } from '../../install/run-hook.ts';
import { type Home, homeAt } from '../../system/home.ts';

/** A throwaway home with Gatelog connected, and a host's part played by hand. */
export class Stage {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'gatelog-demo-')));
  readonly project = join(this.folder, 'shop');
  private readonly env = { HOME: this.folder, USERPROFILE: this.folder, PATH: process.env.PATH };
  private readonly session = randomUUID();
  readonly home: Home = homeAt(join(this.folder, '.gatelog'));

  async open(policy: string): Promise<void> {
    mkdirSync(this.project);
    await this.gatelog('init', '--yes');
    appendFileSync(this.home.policy, policy);
  }

  /** What a command prints, whatever its exit status. */
  async gatelog(...args: string[]): Promise<string> {
    const running = promisify(execFile)(process.execPath, [process.argv[1] as string, ...args], {
      cwd: this.project,
      env: this.env,
    });
    const { stdout, stderr } = await running.catch((failure: { stdout: string; stderr: string }) => failure);
    return (stdout + stderr).trimEnd();
  }

  /** Sends an event through the hook that `init` installed for it, and gives the reply. */
  async hook(event: string, members: JsonObject = {}): Promise<JsonObject> {
    const settings = readSettings(readConnections(this.home)[0]?.file ?? '', false);
    const command = asText(ourEntries(settings, event)[0]?.entry.command) ?? '';
    const payload = { session_id: this.session, cwd: this.project, hook_event_name: event, ...members };
    const { stdout } = await runHook(command, payload, this.env);
    return asObject(JSON.parse(stdout || '{}'));
  }

  async close(): Promise<void> {
    await stopConsole(this.home);
    await stopDaemon(this.home);
    rmSync(this.folder, { recursive: true, force: true });
  }
}
