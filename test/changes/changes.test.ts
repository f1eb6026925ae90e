import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { Graph } from '../../src/evidence/graph/graph.ts';
import { readingLedger } from '../../src/ledger/with-ledger.ts';
import { commit } from '../../src/proof/commitment.ts';
import { homeAt } from '../../src/system/home.ts';
import { leaksUnder } from '../support/at-rest.ts';
import { runClaude } from '../support/hosts/claude-code.ts';
import { bash } from '../support/hosts/script.ts';
import { needs } from '../support/needs.ts';
import { connectedMachine } from '../support/test-machine.ts';
import { aMoment, Workshop } from './workshop.ts';

/** `committed` and `dirty` are files from before the session. */
async function workshop(committed: string[] = [], dirty: string[] = [], policy?: string) {
  const machine = await connectedMachine(policy);
  for (const name of committed) machine.write(name, `${name} as committed\n`);
  machine.git('add', '--all');
  machine.git('commit', '--quiet', '--allow-empty', '--message=Fill');
  for (const name of dirty) machine.write(name, `${name} as the person left it\n`);
  return { machine, agent: await new Workshop(machine).begin() };
}

/** Runs a program whose effects cannot be told from its command. */
function opaque(agent: Workshop, script: string) {
  agent.machine.program('chore', script);
  return agent.bash('chore');
}

it('commits to the content before and after, and keeps no hash or path in state', async () => {
  const { machine, agent } = await workshop(['a.txt', 'b.txt'], ['b.txt']);
  const id = (name: string) => machine.git('hash-object', name);
  const [a0, b0] = [id('a.txt'), id('b.txt')];
  const call = await agent.write('a.txt', 'the second version\n');
  const a1 = id('a.txt');
  await opaque(agent, 'echo more >> a.txt; echo more >> b.txt');
  await agent.stop();
  await agent.stop();

  expect(await agent.changes()).toEqual([
    'modified a.txt by tool',
    'modified a.txt by timing',
    'modified b.txt by timing',
  ]);
  const records = await agent.sealed();
  expect(records[0]).toMatchObject({ call, tool: 'Write', author: 'agent' });
  const versions = [
    [a0, a1],
    [a1, id('a.txt')],
    [b0, id('b.txt')],
  ];
  await readingLedger(homeAt(machine.gatelogHome), (db) => {
    for (const [at, { seq, commitments }] of records.entries()) {
      const salt = db.get<{ salt: string }>('SELECT salt FROM details WHERE seq = ?', seq)?.salt ?? '';
      const [before = '', after = ''] = versions[at] ?? [];
      expect(commitments).toMatchObject({
        before: commit(salt, 'before', before),
        after: commit(salt, 'after', after),
      });
    }
    expect(JSON.stringify([db.all('SELECT * FROM state'), db.all('SELECT body FROM records')])).not.toContain('.txt');
  });
  expect(leaksUnder(machine.gatelogHome, [...versions.flat(), 'the second version'])).toEqual([]);
  expect((await machine.gatelog(['verify'])).status).toBe(0);
});

it("leaves out what predates the session, and does not credit the agent with the person's edits", async () => {
  const { machine, agent } = await workshop(['old', 'theirs', 'both'], ['old', 'notes', 'touched']);
  await opaque(agent, 'touch touched');
  machine.write('theirs', 'by the person\n');
  machine.write('both', 'by the person\n');
  await aMoment();
  await agent.bash('ls');
  await agent.write('both', 'by the agent\n');
  await agent.write('both', 'by the agent\n');
  await agent.stop();
  expect(await agent.changes()).toEqual([
    'modified both by unknown',
    'modified both by tool',
    'modified theirs by unknown',
  ]);
  expect((await agent.sealed()).at(-1)).not.toHaveProperty('prompt');

  machine.write('theirs', 'while the session was closed\n');
  await aMoment();
  await machine.hook(agent.session.start('resume'));
  await agent.stop();
  expect(await agent.changes()).toHaveLength(3);
});

it('goes by file times in a session whose start it missed', async () => {
  const machine = await connectedMachine();
  machine.write('older', 'x');
  await aMoment();
  const agent = new Workshop(machine);
  await opaque(agent, 'echo y > newer');
  await agent.stop();
  expect(await agent.changes()).toEqual(['created newer by timing']);
});

it('ties each change to its own call, and starts no git for one', async () => {
  const { machine, agent } = await workshop(['a', 'b', 'dir/c']);
  machine.program('git', `echo "$*" >> ~/git-calls; exec ${needs('git')} "$@"`);
  const calls = [
    await agent.bash('sed -i s/as/AS/ a'),
    await opaque(agent, 'echo x >> b'),
    await agent.bash('rm -r dir'),
  ];
  machine.write('~/git-calls', '');
  await agent.bash('ls');
  await opaque(agent, 'true');
  expect(machine.read('~/git-calls')).toBe('');
  await agent.stop();
  expect(machine.read('~/git-calls').match(/ status /g)).toHaveLength(1);
  expect(await agent.changes()).toEqual(['modified a by effect', 'modified b by timing', 'deleted dir/c by effect']);
  expect((await agent.sealed()).map(({ call }) => call)).toEqual(calls);
});

it('follows renames, restores and removals', async () => {
  const { machine, agent } = await workshop(['a', 'dir/b', 'c'], ['c', 'loose', 'kept']);
  await agent.bash('mv a a2');
  await opaque(agent, 'mv dir moved');
  await opaque(agent, 'git checkout c; rm loose; echo kept > .git/info/exclude');
  await agent.stop();
  expect((await agent.changes()).map((line) => line.replace(/ by .*/, '')).sort()).toEqual([
    'created a2',
    'created moved/b',
    'deleted ?',
    'deleted a',
    'deleted dir/b',
    'modified c',
  ]);
  const renamed = (await agent.sealed()).flatMap(({ details }) => details?.from ?? []);
  expect(renamed).toEqual([machine.path('a'), machine.path('dir/b')]);
});

it('shows changes that were committed within the turn, each with its commit', async () => {
  const { machine, agent } = await workshop(['a', 'b', 'pre'], ['pre']);
  await agent.write('a', 'one\n');
  await opaque(agent, 'echo two > b');
  const call = await agent.bash('git checkout -qb work && git commit -qam Work');
  const id = machine.git('rev-parse', 'HEAD');
  await agent.write('a', 'after the commit\n');
  await agent.stop();
  await agent.stop();

  expect(await agent.changes()).toEqual(['modified a by tool', 'modified a by tool', 'modified b by timing']);
  expect(await agent.sealed('commit.made')).toMatchObject([{ commit: id, call, author: 'agent' }]);
  expect((await machine.json('show', 'a')).map((change) => change.commit)).toEqual([undefined, id]);
  expect(await machine.json('show', './b')).toMatchObject([{ commit: id, turn: 1, session: agent.session.id }]);
  expect((await machine.gatelog(['show', 'pre'])).status).toBe(1);
  expect(await machine.json('sessions')).toMatchObject([
    { branch: 'work', changes: 3, commits: 1, outcome: 'finished' },
  ]);
});

it('takes odd names, binary and huge files, and thousands at once', async () => {
  const { machine, agent } = await workshop();
  const odd = ['a b', '-rf', 'new\nline', 'é"\\*', '\u001b[31m'];
  await agent.call(agent.session.bash('make'), () => {
    for (const name of odd) machine.write(name, Buffer.from([0, 255, name.length]));
    machine.write('huge', Buffer.alloc(20_000_000));
    for (let file = 0; file < 2000; file++) machine.write(`many/${file}`, String(file));
  });
  await agent.stop();
  await agent.stop();
  const changes = await agent.changes();
  expect(changes).toHaveLength(2006);
  expect(changes).toEqual(expect.arrayContaining([...odd, 'huge'].map((name) => `created ${name} by timing`)));
  const { stdout } = await machine.gatelog(['show', '--', '\u001b[31m']);
  expect(stdout).toMatch(/\\u001b.*\n.*\n.*created/);
});

it('records named files without a repository, and says when git fails', async () => {
  const { machine, agent } = await workshop();
  rmSync(machine.path('.git'), { recursive: true });
  await agent.write('a', 'one');
  await agent.bash('echo two > b');
  expect((await agent.stop()).message).toBeUndefined();
  expect(await agent.changes()).toEqual(['created a by tool', 'created b by effect']);

  machine.write('.git/HEAD', 'broken');
  expect((await agent.stop()).message).toContain('git status');
  await agent.stop();
  expect(await agent.sealed('gap')).toMatchObject([{ cause: 'scan-failed' }]);
});

it('scans each worktree that the session worked in', async () => {
  const { machine, agent } = await workshop(['a']);
  const tree = join(machine.home, 'tree');
  await agent.bash(`git worktree add -q ${tree}`);
  machine.program('build', 'echo x > made');
  await agent.bash('build', tree);
  await agent.stop();
  expect(await agent.changes()).toEqual([`created ${tree}/made by timing`]);
});

it('seals a change once when two sessions share a tree, even without details', async () => {
  const { machine, agent } = await workshop([], [], 'details = "none"');
  const other = await new Workshop(machine).begin();
  await agent.write('a', 'one');
  await opaque(agent, 'echo two > b');
  await other.stop();
  await agent.stop();
  expect(await other.changes()).toEqual([]);
  expect(await agent.changes()).toEqual(['created ? by tool', 'created ? by timing']);
});

it('draws a real session from the person to the commit', async () => {
  needs('claude');
  const machine = await connectedMachine();
  const delegate = { description: 'Help', prompt: 'Help.', subagent_type: 'general-purpose', run_in_background: false };
  const { session } = await runClaude(machine, {
    script: [{ name: 'Agent', input: delegate }, bash('git add . && git commit -m Add'), 'I committed the change.'],
    subagentScript: [{ name: 'Write', input: { file_path: machine.path('a.txt'), content: 'one\n' } }, 'Helped.'],
  });
  const [{ graph, outcome } = expect.unreachable()] = await machine.json<{ graph: Graph; outcome: string }>(
    'show',
    session,
  );
  const kinds = graph.edges.map(({ from, to }) => [from, to].map((id) => id.split(':')[0]).join(' '));
  const path = ['person session', 'session prompt', 'prompt subagent', 'subagent call', 'call change', 'change commit'];
  expect(kinds).toEqual(expect.arrayContaining([...path, 'call commit', 'prompt verdict']));
  expect(outcome).toBe('verified');
  expect((await machine.gatelog(['show', 'a.txt'])).stdout).toMatch(
    /created .* 1 \(record \d+\) +Write .* in general-purpose +\w{8}/,
  );
});

it('forgets a path, in its index too, when its details are pruned', async () => {
  const { machine, agent } = await workshop();
  await agent.write('merger-plan.txt', 'one');
  await agent.stop();
  expect(await machine.json('show', 'merger-plan.txt')).toHaveLength(1);
  await machine.json('prune', '--session', agent.session.id, '--yes');
  await machine.gatelog(['stop']);
  expect((await machine.gatelog(['show', 'merger-plan.txt'])).status).toBe(1);
  expect(leaksUnder(machine.gatelogHome, ['merger-plan'])).toEqual([]);
});
