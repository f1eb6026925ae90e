import { expect, test } from 'vitest';
import { openLedger } from '../../src/ledger/open.ts';
import { leafHash } from '../../src/proof/merkle.ts';
import { homeAt } from '../../src/system/home.ts';
import { openPage, press, see } from '../support/browser.ts';
import { consoleLink, PASSPHRASE, setPassphrase } from '../support/console.ts';
import { connectedMachine } from '../support/test-machine.ts';

const HOLD = '[[boundary]]\nname = "Markers"\nresponse = "hold"\ncommands = ["touch *"]\ntools = ["mcp__*"]\n';

test('a tampered record shows as tampered, whatever was changed', async () => {
  const machine = await connectedMachine(HOLD);
  const session = machine.session();
  await machine.hooks(session.bash('touch a'), session.bash('ls'));
  await machine.gatelog(['stop']);
  const { seq } = (await machine.records('--type', 'tool.requested'))[0];
  const page = await openPage(await consoleLink(machine));
  await see(page, 'The log is sound');
  const { db } = openLedger(homeAt(machine.gatelogHome));
  const { body, facts } = db.get('SELECT body, facts FROM records JOIN details USING (log, seq) WHERE seq = ?', seq);
  const edited = body.replace('"hold"', '"pass"');
  const states = [
    [body, body, facts, 'Verified in this browser'],
    [edited, body, facts, /Tampered.*does not match its hash/],
    [edited, edited, facts, /Tampered.*is not in the log that the checkpoint signs/],
    [body, body, facts.replace('touch a', 'touch b'), /Tampered.*details/],
    ['{', body, facts, /Tampered/],
  ];
  for (const [stored, hashed, details, verdict] of states) {
    db.run('UPDATE records SET body = ?, leaf = ? WHERE seq = ?', stored, leafHash(hashed), seq);
    db.run('UPDATE details SET facts = ? WHERE seq = ?', details, seq);
    await page.goto(`/activity?record=1.${seq}`);
    await see(page, verdict);
  }
  await page.goto('/');
  await press(page, 'Check again');
  await see(page, `Record ${seq} was edited`);

  db.run('UPDATE records SET body = ? WHERE seq = ?', body, seq);
  db.close();
  await page.route(`**/records/1/${seq}`, (route) => route.fulfill({ json: { ...JSON.parse(edited), log: 1 } }));
  await page.goto(`/activity?record=1.${seq}`);
  await see(page, /Tampered.*proves something else/);
});

test('hostile names stay text, and activity is live, searchable and reached by keys', async () => {
  const machine = await connectedMachine(HOLD);
  const page = await openPage(await consoleLink(machine));
  await see(page, 'Nothing waits for you');
  await page.keyboard.type('ga');
  await see(page, 'Every record, as it is sealed');
  const session = machine.session('../<i>a%2F?b#');
  const markup = '<img src=x onerror=alert(1)>';
  await machine.hooks(
    session.request(`mcp__x__${markup}`, {}),
    session.bash(`touch '${markup}\u202e.txt'`),
    session.bash('ls'),
  );
  await see(page, `touch '${markup}\\u202e.txt'`);
  await page.keyboard.press('/');
  await page.keyboard.type('onerror touch');
  const rows = page.locator('a.row');
  await expect.poll(() => rows.count(), { timeout: 20_000 }).toBe(1);
  expect(page.url()).toContain('q=onerror+touch');
  await page.getByLabel('Search').blur();
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await see(page, 'Verified in this browser');
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.keyboard.type('gs');
  await page.locator('.session-row').click();
  await see(page, `touch '${markup}`);
  await page.reload();
  await see(page, `touch '${markup}`);
  expect(await page.locator('main img, main i').count()).toBe(0);
});

test('a passkey is added only with the passphrase, and then approves', async () => {
  const machine = await connectedMachine(HOLD);
  await machine.hook(machine.session().bash('touch a'));
  const page = await openPage(await consoleLink(machine));
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('WebAuthn.enable');
  const options = { protocol: 'ctap2', transport: 'internal', hasUserVerification: true, isUserVerified: true };
  await devtools.send('WebAuthn.addVirtualAuthenticator', { options });
  await page.goto('/settings');
  await see(page, 'Run gatelog passphrase');
  await setPassphrase(machine);
  for (const [given, answer] of [
    ['wrong', 'The passphrase is wrong'],
    [PASSPHRASE, /Added /],
  ]) {
    await page.getByLabel('Passphrase').fill(given);
    await press(page, 'Add a passkey');
    await see(page, answer);
  }
  expect((await page.request.post('/api/v1/passkeys', { data: { id: 'x' } })).status()).toBe(403);

  await page.goto('/reviews');
  await press(page, 'Approve once');
  const proof = page.waitForRequest('**/presence/passkey');
  await press(page, 'Use a passkey');
  await see(page, 'The identical call runs once');
  expect(await machine.records('--type', 'review.approved')).toMatchObject([{ via: 'passkey' }]);
  const replayed = await page.request.post('/api/v1/presence/passkey', { data: (await proof).postDataJSON() });
  expect(replayed.status()).toBe(403);
});
