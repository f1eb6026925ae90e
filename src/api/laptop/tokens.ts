import { createHash, randomBytes } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { statIfThere, writeAtomically } from '../../system/files.ts';
import type { Home } from '../../system/home.ts';
import { consoleFile } from './files.ts';

export const LINK_MS = 10 * 60 * 1000;
export const COOKIE_MS = 30 * 24 * 60 * 60 * 1000;

export const newToken = (): string => randomBytes(32).toString('base64url');

/** Secrets that lapse, and of which the disk holds only hashes. */
export class Tokens {
  private readonly folder: string;
  private readonly lifeMs: number;

  constructor(home: Home, kind: 'links' | 'cookies') {
    this.folder = consoleFile(home, kind);
    this.lifeMs = kind === 'links' ? LINK_MS : COOKIE_MS;
  }

  private pathOf(token: string): string {
    return join(this.folder, createHash('sha256').update(token).digest('hex'));
  }

  private isFresh(path: string): boolean {
    return Math.abs(Date.now() - (statIfThere(path)?.mtimeMs ?? 0)) < this.lifeMs;
  }

  issue(): string {
    const token = newToken();
    writeAtomically(this.pathOf(token), '');
    for (const path of readdirSync(this.folder).map((name) => join(this.folder, name))) {
      if (!this.isFresh(path)) rmSync(path, { force: true });
    }
    return token;
  }

  holds(token: string): boolean {
    return this.isFresh(this.pathOf(token));
  }

  /** Says whether it held until now. */
  spend(token: string): boolean {
    const held = this.holds(token);
    rmSync(this.pathOf(token), { force: true });
    return held;
  }
}
