import { join } from 'node:path';
import { statIfThere } from '../system/files.ts';
import type { Home } from '../system/home.ts';
import { hashOfPolicy, memoryPath } from './memory.ts';
import type { Policy } from './policy.ts';
import { loadSource, type Scope, type Source } from './source.ts';
import { teamSource } from './team-source.ts';
import { combine } from './tighten.ts';

/** A file changed this recently may change again without its times showing it. */
const SETTLED_MS = 50;
const MAX_CACHED = 200;

export const repositoryPolicyPath = (root: string): string => join(root, '.gatelog', 'policy.toml');

export interface InForce {
  policy: Policy;
  /** Names the whole of it in records. */
  hash: string;
  sources: Source[];
}

function signatureOf(path: string): string {
  const stats = statIfThere(path);
  if (!stats) return '';
  const settled = Math.abs(Date.now() - stats.ctimeMs) > SETTLED_MS;
  return `${stats.ino}:${stats.size}:${settled ? stats.ctimeMs : performance.now()}`;
}

/** Looks at the files for every event, so an edit applies to the next one, and reads them only when they changed. */
export class Policies {
  private readonly cache = new Map<string, { watched: string[]; signature: string; inForce: InForce }>();

  /** A dry run does not `remember`, and so leaves the home as it was. */
  constructor(
    private readonly home: Home,
    private readonly remember: boolean = true,
  ) {}

  /** The team's policy and the user's, with those of the repositories at `roots`. */
  async inForce(roots: readonly string[] = []): Promise<InForce> {
    const key = roots.join('\0');
    const cached = this.cache.get(key);
    const paths = [...new Set([this.home.policy, ...roots.map(repositoryPolicyPath)])];
    const watched = cached?.watched ?? [
      this.home.team,
      ...paths.flatMap((path) => [path, memoryPath(this.home, path)]),
    ];
    const signature = watched.map(signatureOf).join();
    if (cached?.signature === signature) return cached.inForce;
    const inForce = await this.load(paths);
    if (this.cache.size >= MAX_CACHED) this.cache.clear();
    this.cache.set(key, { watched, signature, inForce });
    return inForce;
  }

  private async load(paths: string[]): Promise<InForce> {
    const scopeOf = (path: string): Scope => (path === this.home.policy ? 'user' : 'repository');
    const local = await Promise.all(paths.map((path) => loadSource(this.home, path, scopeOf(path), this.remember)));
    const team = teamSource(this.home);
    const sources = team ? [team, ...local] : local;
    const files = sources.map(({ file }) => file).filter((file) => Object.keys(file).length > 0);
    return { policy: combine(sources), hash: hashOfPolicy(files).slice(0, 22), sources };
  }
}
