import { parse, resolve } from 'node:path';
import type { World } from './world.ts';

const REMOTE_DEADLINE_MS = 8000;
/** Settings through which git would run a program. In a repository's own configuration, the agent can choose it. */
const RUNS_A_PROGRAM =
  /^(core\.(sshcommand|askpass|gitproxy)|credential\..*helper|remote\..*\.(uploadpack|vcs)|protocol\.)/;

/** A repository's remotes, as its configuration gives them. */
export class Remotes {
  private constructor(
    private readonly root: string,
    private readonly world: Pick<World, 'git'>,
    private readonly settings: Map<string, string>,
    private readonly isInert: boolean,
  ) {}

  static async of(root: string, world: Pick<World, 'git'>): Promise<Remotes | undefined> {
    const { status, stdout } = await world.git(root, ['config', '--list', '--show-scope', '-z']);
    if (status !== 0) return undefined;
    const entries = [...stdout.matchAll(/(\w+)\0([^\n\0]+)\n?([^\0]*)\0/g)];
    const isInert = !entries.some(
      ([, scope = '', key = '']) => /local|worktree/.test(scope) && RUNS_A_PROGRAM.test(key),
    );
    return new Remotes(root, world, new Map(entries.map(([, , key = '', value = '']) => [key, value])), isInert);
  }

  names(): string[] {
    return [...this.settings.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  }

  urlOf(name: string): string {
    return this.settings.get(`remote.${name}.pushurl`) ?? this.settings.get(`remote.${name}.url`) ?? '';
  }

  /** Where a plain `git push` on a branch goes. */
  defaultFor(branch: string): string | undefined {
    const keys = [`branch.${branch}.pushremote`, 'remote.pushdefault', `branch.${branch}.remote`];
    const names = this.names();
    return [...keys.map((key) => this.settings.get(key)), 'origin', names[0]].find((name) =>
      names.includes(name ?? ''),
    );
  }

  upstreamOf(branch: string): string | undefined {
    return this.settings.get(`branch.${branch}.merge`)?.replace('refs/heads/', '');
  }

  /** Asks the remote itself for the commit of each branch and tag. Undefined if it did not answer. */
  async ask(name: string): Promise<Map<string, string> | undefined> {
    const url = this.urlOf(name);
    const address = url.includes(':') ? url : resolve(this.root, url);
    // From outside the repository, only the person's own configuration applies.
    const folder = this.isInert ? this.root : parse(this.root).root;
    const args = ['-c', 'credential.interactive=false', 'ls-remote', '--heads', '--tags', '--', address];
    const { status, stdout } = await this.world.git(folder, args, { timeoutMs: REMOTE_DEADLINE_MS });
    if (status !== 0) return undefined;
    return new Map(
      [...stdout.matchAll(/^(\w+)\trefs\/(?:heads|tags)\/([^\s^]+)/gm)].map(([, id = '', ref = '']) => [ref, id]),
    );
  }
}
