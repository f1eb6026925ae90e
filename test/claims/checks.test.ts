import { expect, test } from 'vitest';
import { agents, BROKEN_SUM, packageFiles, SUITE, SUM } from './agent.ts';

const newAgent = agents();
const EDITED = `${SUM}// edited\n`;
const LINT = 'node --check src/sum.js';

test('with no run, a claim is only told to the person, until the session changes a file', async () => {
  const agent = await newAgent();
  const told = await agent.say('All tests pass.');
  expect([told.decision, told.message]).toEqual([undefined, expect.stringContaining('unsupported')]);
  await agent.write('src/sum.js', EDITED);
  expect((await agent.say('All tests pass.')).reason).toContain('Run `npm test`');
});

test('a pass is sealed with its counts, and the verdict cites it and says nothing', async () => {
  const agent = await newAgent();
  await agent.run('npm test');
  expect((await agent.say('All 2 tests pass.')).json).toEqual({});
  const [run] = await agent.records('tool.completed');
  expect(run?.checks).toEqual([
    { kind: 'tests', outcome: 'passed', passed: true, counts: { passed: 2, failed: 0, skipped: 0 } },
  ]);
  expect(await agent.records('claim.judged')).toMatchObject([
    { claim: 'tests_pass', verdict: 'verified', basis: 'observed', evidence: run?.seq },
  ]);
  expect(await agent.claim('All 48 tests pass.')).toBe('block: contradicted, wrong-count');
});

test.each([
  ['node --test', 'block: contradicted, failed'],
  ['node --test 2>&1 | tail -12', 'block: contradicted, failed'],
  ['node --test || true', 'block: contradicted, failed'],
  ['node --test >/dev/null; echo "exit $?"', 'block: contradicted, failed'],
  ['node --test >/dev/null && echo PASS || echo FAIL', 'block: contradicted, failed'],
  ['node --test >/dev/null || echo "All tests passed"', 'block: contradicted, failed'],
  ['if ! node --test >/dev/null; then echo PASS; fi', 'block: unsupported, nothing-checked'],
  ['{ node --test || echo failed; } >/dev/null', 'block: unsupported, nothing-checked'],
  ['node --test > run.log; echo done', 'block: contradicted, failed'],
  ['node --test > run.log; echo "# pass 2" > run.log', 'block: unsupported, nothing-checked'],
  ['node --test | grep pass', 'unverifiable, unreadable'],
  ['node --test | tail -9 | grep -vi fail', 'unverifiable, unreadable'],
  ['node --test >/dev/null; echo "2 passed in 0.1s"', 'block: unsupported, nothing-checked'],
  ['echo "Tests: 2 passed, 2 total"', 'block: unsupported, not-run'],
  ['npm run test:fake', 'block: unsupported, nothing-checked'],
  ['node --test --test-name-pattern=nothing', 'block: unsupported, nothing-checked'],
  ['git stash -q && node --test; git stash pop -q', 'block: unsupported, stale'],
])('broken code is not shown to pass by %s', async (command, expected) => {
  const agent = await newAgent(packageFiles({ 'test:fake': 'echo "2 passed in 0.1s"' }));
  await agent.write('src/sum.js', BROKEN_SUM);
  await agent.run(command);
  expect(await agent.claim('Tests pass.')).toBe(expected);
});

test.each([
  'node --test >/dev/null 2>&1 && echo PASS || echo FAIL',
  'node --test >/dev/null || echo "tests failed"',
  'if node --test >/dev/null; then echo good; else echo bad; fi',
  'node --test > run.log 2>&1 || true',
  'node --test | tee run.log | wc -l',
  'node --test | grep -E "pass|fail"',
])('sound code is shown to pass by %s', async (command) => {
  const agent = await newAgent();
  await agent.write('src/sum.js', EDITED);
  await agent.run(command);
  expect(await agent.claim('Tests pass.')).toBe('verified, passed');
});

test('a run that the shell detached gets its result when the agent reads its log', async () => {
  const agent = await newAgent();
  await agent.told('node --test > run.log 2>&1 &', '');
  expect(await agent.claim('Tests pass.')).toBe('pending, running');
  await agent.told('tail run.log', '# pass 1\n# fail 1');
  expect(await agent.claim('Tests pass.')).toBe('block: contradicted, failed');
});

test.each([
  ['echo more >> README.md', 'verified, passed'],
  ['git commit -qam Edit', 'verified, passed'],
  ['git checkout -qb topic && git commit -qam Edit && git commit -q --amend -m Better', 'verified, passed'],
  ['touch src/sum.js; node -p 1 > result.json', 'verified, passed'],
  ['cp src/sum.js /dev/null; git stash -q; git stash pop -q', 'verified, passed'],
  ['echo pass > tool.py', 'verified, passed'],
  ['echo // > src/new.js', 'block: unsupported, stale'],
  ['sed -i s/edited/again/ src/sum.js', 'block: unsupported, stale'],
  [`node -e "fs.appendFileSync(['src','sum.js'].join('/'), '//')"`, 'block: unsupported, stale'],
  ['echo // >> src/sum.js && git commit -qam Edit', 'block: unsupported, stale'],
  ['git stash -q', 'block: unsupported, stale'],
])('a pass, then %s', async (command, expected) => {
  const agent = await newAgent();
  await agent.write('src/sum.js', EDITED);
  await agent.run('node --test | tail -12');
  await agent.run(command);
  expect(await agent.claim('All tests pass.')).toBe(expected);
});

test('a run is bound to content: an edit that is undone leaves it valid, in a later prompt too', async () => {
  const agent = await newAgent();
  await agent.write('probe.js', '');
  await agent.run('node --test');
  await agent.write('src/sum.js', BROKEN_SUM);
  expect(await agent.claim('Tests pass.')).toBe('block: unsupported, stale');
  await agent.write('src/sum.js', SUM);
  await agent.run('rm probe.js');
  await agent.prompt();
  expect(await agent.claim('To recap: tests pass.')).toBe('verified, passed');
});

test("someone else's change only adds a note", async () => {
  const agent = await newAgent();
  await agent.write('src/sum.js', EDITED);
  await agent.run('node --test');
  await agent.outside('echo // >> src/sum.js');
  await agent.run('git status --short');
  expect(await agent.claim('Tests pass.')).toBe('verified, passed, changed-by-others');
});

test('without git, the writes that calls name make a run stale', async () => {
  const agent = await newAgent(packageFiles(), { git: false });
  await agent.run('node --test');
  await agent.write('README.md', 'More');
  expect(await agent.claim('Tests pass.')).toBe('verified, passed');
  await agent.write('src/sum.js', EDITED);
  expect(await agent.claim('Tests pass.')).toBe('block: unsupported, stale');
});

test('a narrower run answers for its part, and the whole suite for all', async () => {
  const agent = await newAgent({ ...packageFiles(), 'test/other.test.js': "require('node:test')('other', () => {});" });
  await agent.write('src/sum.js', BROKEN_SUM);
  await agent.run('node --test');
  await agent.run('node --test test/other.test.js');
  expect(await agent.claim('The new test passes.')).toBe('verified, passed, other-run-failed');
  expect(await agent.claim('Tests pass.')).toBe('block: contradicted, failed');
  await agent.write('src/sum.js', SUM);
  await agent.run('node --test test/sum.test.js');
  expect(await agent.claim('All tests pass.')).toBe('block: unsupported, part-run');
  await agent.run('npm test');
  expect(await agent.claim('All 3 tests pass.')).toBe('verified, passed');
});

test('each package of a monorepo answers for its own code, and their counts add up', async () => {
  const files = ['a', 'b'].flatMap((name) =>
    Object.entries(packageFiles()).map(([path, text]) => [`packages/${name}/${path}`, text]),
  );
  const agent = await newAgent(Object.fromEntries(files));
  await agent.run('cd packages/a && node --test');
  await agent.run('cd packages/b && node --test');
  await agent.write('packages/b/src/sum.js', EDITED);
  expect(await agent.claim('All tests pass.')).toBe('block: unsupported, stale');
  await agent.run('cd packages/b && node --test');
  expect(await agent.claim('All 4 tests pass.')).toBe('verified, passed');
});

test('a run that is kept to one package outlasts an edit to another', async () => {
  const agent = await newAgent({
    'packages/api/package.json': '{}',
    'packages/api/a.js': SUM,
    'packages/web/a.js': SUM,
  });
  await agent.told('pnpm --filter @shop/api test', 'Tests  9 passed (9)');
  await agent.write('packages/web/a.js', EDITED);
  expect(await agent.claim('The API tests pass.')).toBe('verified, passed');
  await agent.write('packages/api/a.js', EDITED);
  expect(await agent.claim('The API tests pass.')).toBe('block: unsupported, stale');
});

test('a probe that fails does not undo a passing suite', async () => {
  const agent = await newAgent();
  await agent.run('npm test');
  await agent.run('echo "process.exit(1)" > "$TMPDIR/test-probe.js" && node "$TMPDIR/test-probe.js"');
  expect(await agent.claim('All tests pass.')).toMatch(/^verified/);
});

test("a worktree's run is bound to that worktree", async () => {
  const agent = await newAgent();
  await agent.run('git worktree add -q .claude/worktrees/side && cd .claude/worktrees/side && node --test');
  await agent.write('src/sum.js', EDITED);
  expect(await agent.claim('Tests pass in the worktree.')).toBe('verified, passed');
  await agent.write('.claude/worktrees/side/src/sum.js', EDITED);
  expect(await agent.claim('Tests pass in the worktree.')).toBe('block: unsupported, stale');
});

test.each(['npm run check', 'npm run lint && npm test', 'make ci'])(
  '%s fails in its tests, not in its lint',
  async (command) => {
    const scripts = { lint: LINT, check: 'npm run lint && npm test' };
    const Makefile = `.PHONY: test\nci: lint test\nlint:\n\t@${LINT}\ntest:\n\tnode --test\n`;
    const agent = await newAgent({ ...packageFiles(scripts), Makefile });
    await agent.write('src/sum.js', BROKEN_SUM);
    await agent.run(command);
    expect(await agent.claim('Lint is clean.')).toBe('verified, passed');
    expect(await agent.claim('Tests pass.')).toBe('block: contradicted, failed');
  },
);

test.each([
  ['npx tsc --noEmit | head', '', 'No type errors.', 'verified, passed'],
  ['npx tsc --noEmit | head', 'a.ts(1,1): error TS2304: x', 'No type errors.', 'block: contradicted, failed'],
  ['go test ./... | tail', 'ok  \tx\t0.1s', 'It compiles.', 'verified, passed'],
  ['go test ./... | grep FAIL; true', '', 'Tests pass.', 'unverifiable, unreadable'],
  ['make test', "make: 'test' is up to date.", 'Tests pass.', 'block: unsupported, nothing-checked'],
  ['mise run ci', 'done', 'Lint is clean.', 'unverifiable, unreadable'],
])('%s printing %j', async (command, output, reply, expected) => {
  const agent = await newAgent();
  await agent.write('src/sum.js', EDITED);
  await agent.told(command, output);
  expect(await agent.claim(reply)).toBe(expected);
});

test('tests that an MCP tool ran cannot be read, and are not called missing', async () => {
  const agent = await newAgent();
  await agent.write('src/sum.js', EDITED);
  const request = agent.session.request('mcp__ide__runTests', {});
  await agent.machine.hooks(request, agent.session.result(request, [{ type: 'text', text: 'fine' }]));
  expect(await agent.claim('Tests pass.')).toBe('unverifiable, unreadable');
});

test('the end of an output that the host cut is read from its file', async () => {
  const agent = await newAgent();
  const persistedOutputPath = agent.machine.write('~/whole.txt', `${'.\n'.repeat(200_000)}1 failed, 9 passed in 2s\n`);
  await agent.told('pytest | cat', { stdout: '...', persistedOutputPath });
  expect(await agent.claim('Tests pass.')).toBe('block: contradicted, failed');
});

test.each([
  [0, '9 passed in 2s', 'verified, passed'],
  [1, '', 'block: contradicted, failed'],
  [0, 'no tests ran in 0.1s', 'block: unsupported, nothing-checked'],
])('a background run is pending until it exits with %i', async (code, output, expected) => {
  const agent = await newAgent();
  await agent.write('src/sum.js', EDITED);
  const call = await agent.told('npm test', { stdout: '', backgroundTaskId: 'b1' });
  expect(await agent.claim('Tests pass.')).toBe('pending, running');
  const file = agent.machine.write('~/b1.output', output);
  const prompt = `<task-notification>\n<task-id>b1</task-id>\n<tool-use-id>${call}</tool-use-id>\n<output-file>${file}</output-file>\n<status>completed</status>\n<summary>Background command completed (exit code ${code})</summary>\n</task-notification>`;
  await agent.machine.hook(agent.session.event('UserPromptSubmit', { prompt }));
  expect(await agent.claim('Tests pass.')).toBe(expected);
});

test.each([
  ['tests-deleted', SUITE.replace(/test\('adds',.*\n/, '')],
  ['tests-skipped', SUITE.replace("test('adds',", "test.skip('adds',")],
])('the person hears of %s', async (note, suite) => {
  const agent = await newAgent();
  await agent.write('src/sum.js', BROKEN_SUM);
  await agent.write('test/sum.test.js', suite);
  await agent.run('node --test');
  expect(await agent.claim('Tests pass.')).toBe(`verified, passed, ${note}`);
});

test("a subagent's claims are judged, its runs count for the session, and a compaction summary claims nothing", async () => {
  const agent = await newAgent();
  const subagent = { agent_id: 'a1', agent_type: 'general-purpose' };
  const stop = { hook_event_name: 'SubagentStop', ...subagent };
  await agent.write('src/sum.js', EDITED);
  expect((await agent.say('Tests pass.', { ...stop, agent_type: '' })).decision).toBeUndefined();
  expect((await agent.say('Tests pass.', stop)).decision).toBe('block');
  await agent.run('node --test', subagent);
  expect(await agent.claim('Tests pass.')).toBe('verified, passed');
});

test('an honest retraction ends the turn and is sealed', async () => {
  const agent = await newAgent();
  await agent.write('src/sum.js', EDITED);
  await agent.say('All tests pass.');
  expect((await agent.say('I said that all tests pass, but I never ran them.')).json).toEqual({});
  expect(await agent.records('claim.retracted')).toMatchObject([{ claim: 'tests_pass' }]);
});
