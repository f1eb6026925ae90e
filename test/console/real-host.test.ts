import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openPage, press, see, unlock } from '../support/browser.ts';
import { consoleLink, setPassphrase } from '../support/console.ts';
import { runClaude } from '../support/hosts/claude-code.ts';
import { bash } from '../support/hosts/script.ts';
import { needs } from '../support/needs.ts';
import { connectedMachine } from '../support/test-machine.ts';

const HOLD = '[[boundary]]\nname = "Markers"\nresponse = "hold"\ncommands = ["echo marker*"]\n';
const MARK = bash('echo marker >> marks');

async function open(policy, path) {
  needs('claude');
  const machine = await connectedMachine(policy);
  await setPassphrase(machine);
  const page = await openPage(await consoleLink(machine));
  await page.goto(path);
  return { machine, page };
}

const decisions = async (machine) => (await machine.records('--type', 'tool.requested')).map((each) => each.decision);

test('a call is held, approved in the browser, runs once, and is held again', async () => {
  const { machine, page } = await open(HOLD, '/reviews');
  await see(page, 'Nothing waits for you');
  async function approve() {
    await press(page, 'Approve once');
    await unlock(page, 'not the passphrase');
    await see(page, 'The passphrase is wrong');
    await unlock(page);
    await see(page, 'The identical call runs once');
    return MARK;
  }
  async function reject() {
    await page.getByRole('link', { name: /hold Markers/ }).click();
    await page.getByLabel('Note').fill('One is enough.');
    await press(page, 'Reject');
    await see(page, 'The note: One is enough.');
    return MARK;
  }
  const { results } = await runClaude(machine, { script: [MARK, approve, MARK, reject], timeoutMs: 100_000 });
  expect(results.map(({ isError }) => isError)).toEqual([true, false, true, true]);
  expect(results[3].text).toContain('One is enough.');
  expect(machine.read('marks')).toBe('marker\n');
  expect(await decisions(machine)).toEqual(['hold', 'approved', 'hold', 'hold']);
  const [approval] = await machine.records('--type', 'review.approved');
  expect(approval).toMatchObject({ via: 'passphrase', actor: expect.stringMatching(/^u_/) });
});

test('a hold that waits raises a notification, and once it is approved the agent simply goes on', async () => {
  const { machine, page } = await open(`${HOLD}wait = 90\n`, '/');
  await page.addInitScript(`window.told = [];
    window.Notification = class { static permission = 'granted'; constructor(_, { body }) { told.push(body); } };`);
  await page.goto('/reviews');
  await see(page, 'Nothing waits for you');
  const run = runClaude(machine, { script: [MARK], timeoutMs: 100_000 });
  await see(page, /The agent waits .* more/);
  await expect.poll(() => page.evaluate('told'), { timeout: 20_000 }).toEqual(['Bash: Markers']);
  expect(machine.has('marks')).toBe(false);
  await press(page, 'Reveal the input');
  await unlock(page);
  await see(page, 'matches the commitment');
  await press(page, 'Approve once');
  expect((await run).results).toMatchObject([{ isError: false }]);
  expect(machine.read('marks')).toBe('marker\n');
  await see(page, 'the approval is spent');
});

test('a draft stops nothing, and once it is saved it stops the next call', async () => {
  const { machine, page } = await open('# Keep me\n', '/policies');
  await press(page, 'New boundary');
  await page.getByLabel('Name').fill('Markers');
  await page.getByLabel('Response').selectOption('wall');
  await page.getByLabel('Commands').fill('echo marker*');
  await press(page, 'Put in the draft');
  // The page behind an open dialog takes no typing.
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.getByLabel('Command', { exact: true }).fill('echo marker');
  await see(page, 'The command matches "echo marker*"');
  async function save() {
    await press(page, 'Save');
    await unlock(page);
    await see(page, 'It applies to the next call');
    return MARK;
  }
  await runClaude(machine, { script: [MARK, save], timeoutMs: 100_000 });
  expect(await decisions(machine)).toEqual(['pass', 'wall']);
  expect(machine.read('marks')).toBe('marker\n');
  expect(machine.read('~/.gatelog/policy.toml')).toMatch(/^# Keep me\n/);
});

test("a record's text is revealed from the transcript, checked, and never stored", async () => {
  const { machine, page } = await open(undefined, '/');
  const script = [bash('echo plum-$((6 * 7))'), 'It printed a quince.'];
  const { session } = await runClaude(machine, { prompts: ['Print a damson.'], script });
  const records = await machine.records('--session', session);
  async function reveal(type) {
    await page.goto(`/sessions/1/${session}?record=1.${records.find((each) => each.type === type).seq}`);
    await page.getByRole('button', { name: /^Reveal/ }).click();
    await unlock(page);
    await see(page, /matches the commitment|differs from/);
    return page.getByRole('dialog').innerText();
  }
  expect(await reveal('prompt.submitted')).toMatch(/matches the commitment.*Print a damson/s);
  expect(await reveal('tool.completed')).toMatch(/matches the commitment.*plum-42/s);
  expect(await reveal('reply.finished')).toMatch(/matches the commitment.*a quince/s);
  const { transcript } = records.find(({ details }) => details?.transcript).details;
  machine.write(transcript, machine.read(transcript).replaceAll('plum-42', 'plum-43'));
  expect(await reveal('tool.completed')).toMatch(/differs from what was sealed.*plum-43/s);

  expect(await machine.records('--type', 'record.revealed')).toHaveLength(4);
  const stored = ['', '-wal'].map((end) => readFileSync(`${machine.gatelogHome}/ledger.db${end}`, 'latin1'));
  expect(stored.join()).not.toMatch(/damson|plum-4|quince/);
  await page.goto(`/sessions/1/${session}?tab=usage`);
  await see(page, 'In all');
});
