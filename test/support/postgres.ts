import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { serveLoopback } from './loopback.ts';
import { unavailable } from './needs.ts';
import { findProgram } from './paths.ts';

const DEBIAN = '/usr/lib/postgresql';

export interface Postgres {
  /** Of the superuser and its database, without the password. */
  url: string;
  password: string;
  /** With the password. */
  connectionString: string;
  query(text: string): Promise<Record<string, unknown>[]>;
  /** Ends it as a crash would, and starts it again. */
  crashAndRestart(): Promise<void>;
  stop(): void;
}

function programsFolder(): string {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const initdb =
    versions.map((version) => join(DEBIAN, version, 'bin/initdb')).find(existsSync) ?? findProgram('initdb');
  return dirname(initdb ?? unavailable('PostgreSQL is not installed'));
}

/** PostgreSQL refuses to run as root. */
function owner(): { uid: number; gid: number } | undefined {
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }));
  return process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : undefined;
}

/** A throwaway cluster on a free loopback port. Call it inside a test, and `stop` it after. Only a `durable` one syncs to disk. */
export async function startPostgres({ durable = false } = {}): Promise<Postgres> {
  const [programs, user] = [programsFolder(), owner()];
  const folder = mkdtempSync(join(tmpdir(), 'gl-pg-'));
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]): void =>
    void execFileSync(join(programs, program), ['-D', 'data', ...args], {
      cwd: folder,
      env: { LANG: 'C.UTF-8' },
      ...user,
      stdio: 'pipe',
    });
  const password = ['throwaway', 'cluster', process.pid].join('-');
  writeFileSync(join(folder, 'password'), password, { mode: 0o644 });
  run('initdb', '--no-sync', '--username=gatelog', '--auth=scram-sha-256', '--pwfile=password');
  const probe = await serveLoopback(() => undefined);
  probe.close();
  const { port } = new URL(probe.url);
  const start = (): void =>
    run('pg_ctl', 'start', '--wait', '--log=log', '-o', `-p ${port} -h 127.0.0.1 -k '' ${durable ? '' : '-F'}`);
  start();
  const connectionString = `postgres://gatelog:${password}@127.0.0.1:${port}/postgres`;
  return {
    url: `postgres://gatelog@127.0.0.1:${port}/postgres`,
    password,
    connectionString,
    async query(text) {
      const client = new pg.Client({ connectionString });
      await client.connect();
      return (await client.query(text).finally(() => client.end())).rows;
    },
    async crashAndRestart() {
      run('pg_ctl', 'stop', '--mode=immediate');
      await sleep(500);
      start();
    },
    stop() {
      if (existsSync(join(folder, 'data/postmaster.pid'))) run('pg_ctl', 'stop', '--mode=immediate');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
