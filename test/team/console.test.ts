import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { openPage, press, see, seriousFaults } from '../support/browser.ts';
import { startIdentityProvider } from '../support/identity-provider.ts';
import { outputOf } from '../support/process.ts';
import { newSqliteFile } from '../support/team.ts';
import { backUp, joinWith } from '../support/team-device.ts';
import { connectedMachine } from '../support/test-machine.ts';
import { until } from '../support/until.ts';
import { deliver, minutesAgo, pushEvent } from '../support/witnessed.ts';

const PASSWORD = 'a long enough password';
const HOLD =
  'version = 1\n[[boundary]]\nname = "Pushes"\nresponse = "hold"\nguard = "release"\ncommands = ["git push*"]\n';

async function fill(page: Page, fields: Record<string, string>) {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
}
const go = (page: Page, name: string) => page.getByRole('navigation').getByRole('link', { name }).click();

/** What a dialog shows once. */
async function shownOnce(page: Page) {
  await page.getByRole('button', { name: 'Done' }).waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  const texts = await page.getByRole('dialog').locator('pre').allTextContents();
  await press(page, 'Done');
  return texts as [string, string];
}

async function sound(page: Page, text: string | RegExp) {
  await see(page, text);
  expect(await seriousFaults(page)).toEqual([]);
}

it('takes a team from its first invitation to a review, a finding and a restored device', {
  timeout: 300_000,
}, async () => {
  const [machine, idp, database] = [await connectedMachine(), await startIdentityProvider(), newSqliteFile()];
  const { issuer, clientId, clientSecret = '' } = idp.settings;
  const serving = ['serve', '--port', '0', '--database', database, '--oidc-issuer', issuer, '--oidc-client', clientId];
  const { child } = machine.start(process.execPath, [machine.cli, ...serving], {
    env: { GATELOG_OIDC_SECRET: clientSecret },
    timeoutMs: 300_000,
  });
  let said = '';
  child.stdout?.on('data', (chunk) => (said += chunk));
  const url = await until('the server', () => /http:\/\/localhost:\d+/.exec(said)?.[0]);
  idp.register(url);
  const founded = outputOf(
    await machine.gatelog(['team', 'init', 'Acme', '--database', database, '--url', url]),
    'team init',
  );

  const page = await openPage(/http\S+invitation#\S+/.exec(founded)?.[0] ?? '');
  await sound(page, 'Join Acme');
  await fill(page, { 'Email address': 'ada@example.com', Name: 'Ada', 'Choose a password': PASSWORD });
  await press(page, 'Join');
  await go(page, 'Settings');
  await press(page, 'Sign out');
  await sound(page, 'Or use a local account');
  await fill(page, { 'Email address': 'ada@example.com', Password: PASSWORD });
  await press(page, 'Sign in');

  await go(page, 'Members');
  await press(page, 'Invite');
  await fill(page, { 'Email address': 'bo@example.com', 'Guard roles': 'release' });
  await press(page, 'Make the link');
  idp.person = { sub: 'bo', name: 'Bo' };
  const reviewer = await openPage((await shownOnce(page))[0], { colorScheme: 'dark' });
  await reviewer.getByRole('button', { name: 'Continue with' }).click();
  await go(reviewer, 'Reviews');
  await sound(page, 'Who may sign in');

  await go(page, 'Workspace');
  await page.getByLabel('Readable details').check();
  await press(page, 'Save');
  await sound(page, 'Saved.');
  expect((await page.request.put('/api/v1/policy', { data: { text: HOLD, version: '2' } })).status()).toBe(200);

  await go(page, 'Keys');
  await press(page, 'New key');
  await fill(page, { 'Name of the device': 'laptop' });
  await press(page, 'Make the key');
  const [key] = await shownOnce(page);
  await sound(page, 'Device keys');
  expect(await page.content()).not.toContain(key);
  await joinWith(machine, url, key);
  const restore = await backUp(machine);
  const session = machine.session();
  await machine.hooks(session.start(), session.prompt('Ship it'), session.bash('git push origin main'));
  await machine.gatelog(['sync']);
  await sound(reviewer, 'laptop · Ada');
  await press(reviewer, 'Reject');
  await see(reviewer, 'Rejected');

  await go(page, 'Witnesses');
  await press(page, 'Add a witness');
  await fill(page, { Name: 'Shop', People: 'ada = ada@example.com' });
  await press(page, 'Add');
  const [address, secret] = await shownOnce(page);
  await deliver({ url: address, secret }, 'push', pushEvent('ada', minutesAgo(2.01), 'a'.repeat(40)));
  await reviewer.getByRole('link', { name: 'See the findings' }).click();
  await sound(reviewer, 'acme/shop main');
  await press(reviewer, 'Acknowledge');
  await see(page, 'No open finding');

  for (const [name, text] of Object.entries({
    Overview: 'Recent sessions',
    Outcomes: 'Claims',
    Policies: 'Pushes',
    Activity: 'Member joined',
    Sessions: 'laptop · Ada',
  })) {
    await go(page, name);
    await sound(page, text);
  }
  await page.getByText('laptop · Ada').click();
  await press(page, 'Provenance');
  await press(page, 'Timeline');
  await page.getByText('git push origin main').first().click();
  await sound(page, 'Verified in this browser');
  await page.keyboard.press('Escape');

  await restore();
  await machine.hook(machine.session().start());
  expect((await machine.gatelog(['sync'])).status).toBe(1);
  await page.getByRole('link', { name: 'See the devices' }).click();
  await sound(page, 'Last record');
  await page.setViewportSize({ width: 390, height: 800 });
  await sound(page, 'Problems');
  await press(page, 'Acknowledge');
  await press(page, 'Let it go on');
  await page.getByText('See the devices').waitFor({ state: 'detached' });
  expect((await machine.gatelog(['sync'])).status).toBe(0);

  await go(page, 'Keys');
  await press(page, 'Revoke');
  await press(page, 'Revoke the key');
  await see(page, /^revoked$/);
  expect((await machine.gatelog(['sync'])).status).toBe(1);
});
