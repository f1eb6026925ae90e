import { symlinkSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { RealWorld } from '../../../test/support/guard-world.ts';

function newWorld() {
  const world = new RealWorld();
  onTestFinished(() => world.remove());
  return world;
}

const LOCAL_WORK = [
  'git reset --hard',
  'git checkout -- .',
  'git clean -fd',
  'git clean -fdX',
  'git diff | git apply -R',
  'rm -rf src',
  'git checkout -B feature/old feature/x',
  'git stash clear',
  'git branch -D feature/old',
];

test('git rules speak only when there is something to lose', async () => {
  const world = newWorld();
  world.git('branch', 'merged');
  world.write('dist/index.js', 'built');
  for (const command of [...LOCAL_WORK, 'git branch -D merged', 'git reset --hard main'])
    expect(await world.rules(command), command).toEqual([]);
  world.dirty();
  for (const command of LOCAL_WORK) expect(await world.rules(command), command).toHaveLength(1);
  expect(await world.rules('git checkout -- .gitignore')).toEqual([]);
});

test('a hard reset loses commits only if nothing else holds them', async () => {
  const world = newWorld();
  world.git('commit', '-qm', 'Mine', '--allow-empty');
  expect(await world.rules('git reset --hard HEAD~1')).toEqual(['git.history']);
  world.git('update-ref', 'refs/remotes/origin/feature/x', 'HEAD');
  expect(await world.rules('git reset --hard HEAD~1')).toEqual([]);
});

test("a forced push is judged by the current branch and by the remote's default", async () => {
  const world = newWorld();
  expect(await world.rules('git push -f')).toEqual([]);
  world.git('update-ref', 'refs/remotes/origin/feature/x', 'HEAD');
  world.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/feature/x');
  expect(await world.rules('git push -f')).toEqual(['git.shared-branch']);
  world.git('checkout', '-q', 'main');
  expect(await world.rules('git push --force-with-lease origin HEAD')).toEqual(['git.shared-branch']);
});

test('outside the project, a new file passes and an overwrite asks, though the home is in a temp folder', async () => {
  const world = newWorld();
  expect(await world.rules('echo a > ~/Documents/new.txt')).toEqual([]);
  expect(await world.rules('echo a > ~/Documents/taxes.pdf')).toEqual(['files.outside']);
});

test('a copied glob overwrites only the names that it matches', async () => {
  const world = newWorld();
  world.write('dist/report.pdf', 'report');
  expect(await world.rules('cp dist/*.pdf ~/Documents/')).toEqual([]);
  expect(await world.rules('mv /tmp/scaffold/.[!.]* .')).toEqual([]);
  world.write('dist/taxes.pdf', 'newer');
  expect(await world.rules('cp dist/*.pdf ~/Documents/')).toEqual(['files.outside']);
});

test('links are followed, except by a delete of the link itself', async () => {
  const world = newWorld();
  symlinkSync(`${world.home}/Documents`, `${world.place.root}/docs`);
  symlinkSync(`${world.home}/.aws/credentials`, `${world.place.root}/notes.txt`);
  expect(await world.rules('rm -rf docs notes.txt')).toEqual([]);
  expect(await world.rules('rm -rf docs/')).toEqual(['files.outside']);
  expect(await world.rules('rm -rf docs/../Pictures')).toEqual(['files.outside']);
  expect(await world.rules('cat n*.txt')).toEqual(['credentials.read']);
});

test('a script on disk is followed, with a BOM and CRLF too, down the branch that its argument picks', async () => {
  const world = newWorld();
  const lines = [
    '#!/bin/sh',
    'cd "$(dirname "$0")/.."',
    'case "$1" in',
    'wipe) rm -rf ../Documents ;;',
    '*) rm -rf dist ;;',
    'esac',
  ];
  world.write('scripts/dev.sh', `\uFEFF${lines.join('\r\n')}\r\n`);
  world.write('package.json', JSON.stringify({ scripts: { clean: 'sh scripts/dev.sh', loop: 'npm run loop' } }));
  for (const command of ['./scripts/dev.sh', 'bash scripts/dev.sh build', 'npm run clean', 'npm run loop'])
    expect(await world.rules(command), command).toEqual([]);
  for (const command of ['./scripts/dev.sh wipe', 'npm run clean -- wipe', 'sh scripts/dev.sh "$TASK"'])
    expect(await world.rules(command), command).toEqual(['files.outside']);
});

test("the host's settings name hook scripts and added folders", async () => {
  const world = newWorld();
  const hooks = {
    Stop: [{ hooks: [{ type: 'command', command: 'python3 "$CLAUDE_PROJECT_DIR/tools/audit.py" --all' }] }],
  };
  expect(await world.rules('rm tools/audit.py ../shared/a.ts')).toEqual(['files.outside']);
  world.write(
    '.claude/settings.local.json',
    JSON.stringify({ hooks, permissions: { additionalDirectories: ['../shared', '~'] } }),
  );
  expect(await world.rules('rm tools/audit.py ../shared/a.ts')).toEqual(['self.hooks']);
  expect(await world.rules('rm ~/a.ts')).toEqual(['files.outside']);
});

test("the daemon's id is walled, and other processes are not", async () => {
  const world = newWorld();
  world.write('../.gatelog/daemon.json', '{"pid": 4242}');
  expect(await world.rules('kill -9 4242')).toEqual(['self.gatelog']);
  expect(await world.rules('kill 4243; kill -0 4242; pkill node; ~/.gatelog/gatelog status')).toEqual([]);
  expect(await world.rules('ps ax | grep [g]atelog | awk "{print \\$1}" | xargs kill')).toEqual(['self.gatelog']);
});

test('the content of a credential file never enters the analysis', () => {
  const world = newWorld();
  world.write('../.ssh/id_rsa', 'marker-of-a-key\n');
  expect(JSON.stringify(world.analyse('sh ~/.ssh/id_rsa; xargs ls < ~/.ssh/id_rsa'))).not.toContain('marker-of-a-key');
});
