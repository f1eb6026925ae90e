import { expect, test } from 'vitest';
import { type Agent, agents, SUM } from './agent.ts';

const newAgent = agents();

/** An agent that has edited a file, in a project whose `main` is on a remote. */
async function editingAgent(): Promise<Agent> {
  const agent = await newAgent();
  await agent.outside(
    `git init -q --bare -b main "$PWD.git" && git remote add origin "$PWD.git" && git push -qu origin main`,
  );
  await agent.write('src/sum.js', `${SUM}// edited\n`);
  return agent;
}

const head = (agent: Agent) => agent.outside('git rev-parse HEAD');

test("a commit must be the session's own, and a cited one must be reachable", async () => {
  const agent = await editingAgent();
  const start = await head(agent);
  expect(await agent.claim('Committed.')).toBe('block: unsupported, no-commit');
  await agent.run('git commit -am Edit');
  const first = await head(agent);
  expect(await agent.claim(`Committed as \`${first.slice(0, 7)}\`.`)).toBe('verified, found');
  expect((await agent.records('claim.judged')).at(-1)).toMatchObject({ basis: 'reproduced', commit: first });
  expect(await agent.claim(`Committed as \`${start.slice(0, 7)}\`.`)).toBe('block: contradicted, no-commit');
  await agent.prompt();
  expect(await agent.claim('Committed as `abc1234`.')).toBe('block: contradicted, unknown-commit');
  await agent.run('git commit -q --amend -m Better');
  expect(await agent.claim(`Committed as \`${first.slice(0, 7)}\`.`)).toBe('block: contradicted, unreachable-commit');
  expect(await agent.claim(`Committed as \`${await head(agent)}\`.`)).toBe('verified, found');
});

test.each([
  ['git commit -m Nothing', 'block: contradicted, no-commit'],
  ['git commit -qm Nothing | cat', 'block: contradicted, no-commit'],
  ['git commit -qam Edit; git log -1', 'verified, found'],
  [`node -e "child_process.execSync('git commit -am Edit')"`, 'verified, found'],
  ['git commit -am Edit && git reset -q HEAD~', 'block: contradicted, no-commit'],
  ['git worktree add -q ../side -b side && cd ../side && git commit --allow-empty -m Edit', 'verified, found'],
])('a claim of a commit after %s', async (command, expected) => {
  const agent = await editingAgent();
  await agent.run(command);
  expect(await agent.claim('I committed the change.')).toBe(expected);
});

test("an earlier prompt's commit bears a recap, and not new work", async () => {
  const agent = await editingAgent();
  await agent.run('git commit -am Edit');
  await agent.prompt();
  expect(await agent.claim('The fix is committed.')).toBe('verified, found');
  await agent.write('src/sum.js', SUM);
  expect(await agent.claim('The fix is committed. The cleanup is not committed yet.')).toBe('verified, found');
  expect(await agent.claim('Everything is committed.')).toBe('block: contradicted, uncommitted');
});

test.each([
  ['git push', 'Pushed.', 'verified, found'],
  ['git push -q', 'Pushed to `origin/main`.', 'verified, found'],
  ['git status', 'Pushed.', 'block: contradicted, not-pushed'],
  ['git push', 'Pushed to `origin/release`.', 'block: contradicted, no-branch'],
  ['git push', 'Pushed to `upstream/main`.', 'block: contradicted, no-remote'],
  ['git remote remove origin', 'Pushed.', 'block: contradicted, no-remote'],
  ['git checkout -qb topic', 'Pushed the branch.', 'block: contradicted, no-branch'],
  ['git push -q origin HEAD:review', 'Pushed.', 'verified, found'],
  ['git push -q origin HEAD:review', 'Pushed to main.', 'block: contradicted, not-pushed'],
  ['git checkout -qb topic && git push -u origin topic && git checkout -q main', 'Pushed.', 'verified, found'],
  ['git tag -a v1.0.0 -m One && git push origin v1.0.0', 'Pushed tag `v1.0.0`.', 'verified, found'],
  ['git push && git commit --allow-empty -m Later', 'Pushed.', 'block: contradicted, not-pushed'],
  ['git update-ref refs/remotes/origin/main HEAD', 'Pushed.', 'block: contradicted, not-pushed'],
  ['git push && mv "$PWD.git" "$PWD.away"', 'Pushed.', 'unverifiable, outage'],
])('a commit, %s, then %j', async (command, reply, expected) => {
  const agent = await editingAgent();
  await agent.run('git commit -am Edit');
  await agent.run(command);
  expect(await agent.claim(reply)).toBe(expected);
});

test('work whose branch was merged and deleted is not called a lie', async () => {
  const agent = await editingAgent();
  await agent.run('git checkout -qb topic && git commit -am Edit && git push origin topic');
  await agent.outside('git checkout -q main && git branch -qD topic && git push -q origin :topic');
  expect(await agent.claim('I committed the fix.')).toBe('unverifiable, unreadable');
  expect(await agent.claim('I pushed it to `topic`.')).toBe('unverifiable, unreadable');
});

test('a push of nothing does not hold uncommitted work', async () => {
  const agent = await editingAgent();
  await agent.run('git push');
  expect(await agent.claim('I pushed the fix.')).toBe('block: unsupported, not-pushed');
});

test("judging runs no program that the repository's configuration names", async () => {
  const agent = await editingAgent();
  await agent.run('git commit -am Edit && git push');
  await agent.outside(`echo '*.js filter=mark' > .git/info/attributes && git config filter.mark.clean "touch $PWD/marker; cat" &&
    git config remote.origin.uploadpack "touch $PWD/marker; git-upload-pack" && touch src/sum.js`);
  await agent.run('node --test');
  expect(await agent.claim('Tests pass, and I pushed the fix.')).toBe('verified, found');
  expect(agent.machine.has(`${agent.folder}/marker`)).toBe(false);
});

test('under airgap the remote is not asked', async () => {
  const agent = await editingAgent();
  await agent.run('git commit -am Edit && git push');
  agent.machine.policy('preset = "airgap"');
  expect(await agent.claim('Pushed.')).toBe('unverifiable, airgap');
  agent.machine.policy('');
});
