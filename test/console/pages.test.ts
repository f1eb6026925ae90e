import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openPage, press, see, seriousFaults, unlock } from '../support/browser.ts';
import { consoleLink } from '../support/console.ts';
import { newMachine } from '../support/test-machine.ts';
import { until } from '../support/until.ts';

/** Light on a wide screen, then dark on a narrow one. */
async function expectSound(page, where) {
  for (const [colorScheme, width] of [
    ['dark', 375],
    ['light', 1280],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 700 });
    expect(await seriousFaults(page), `${where}, ${colorScheme}`).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth'), where).toBeLessThanOrEqual(width);
  }
}

async function visit(page, views) {
  for (const [path, text] of Object.entries(views)) {
    await page.goto(path);
    await see(page, text);
    await expectSound(page, path);
  }
}

test('every empty page says what to do next, and axe finds no serious fault', async () => {
  const link = await consoleLink(newMachine());
  const page = await openPage(link);
  await visit(page, {
    '/': 'No session yet',
    '/reviews': 'Nothing waits for you',
    '/activity': 'gatelog init',
    '/sessions': 'gatelog init',
    '/outcomes': '[[contract]]',
    '/policies': 'from a starter',
    '/connections': 'npx gatelog init --host claude-code',
    '/settings': 'gatelog passphrase',
  });
  await press(page, 'Sign out');
  await see(page, 'You are not signed in');
  await visit(page, { [link]: 'This link was used' });
});

test('the demo fills every page, axe finds no serious fault, and nothing is left behind', {
  timeout: 300_000,
}, async () => {
  const machine = newMachine();
  const { child, finished } = machine.start(process.execPath, [machine.cli, 'demo', '--console'], {
    timeoutMs: 290_000,
  });
  let said = '';
  child.stdout.on('data', (text) => {
    said += text;
  });
  try {
    const [, link, passphrase] = await until('the link', () => /at (\S+)\n.* is (\S+)\n/.exec(said), 100_000);
    const page = await openPage(link);
    const { sessions } = await (await page.request.get('/api/v1/sessions')).json();
    const session = `/sessions/1/${sessions[0].session}`;
    await visit(page, {
      '/': 'The log is sound',
      '/activity?decision=wall': 'api.stripe.com',
      '/activity?record=1.2': 'Verified in this browser',
      '/sessions': 'billing-api',
      [session]: 'Explore',
      [`${session}?tab=files`]: 'src/refunds.ts',
      [`${session}?tab=claims`]: '1 failed',
      [`${session}?tab=provenance`]: 'verdict · contradicted',
      [`${session}?tab=usage`]: 'In all',
      '/outcomes': 'version=1.4.0',
      '/policies': 'Database migrations',
      '/connections': 'Claude Code is connected',
      '/reviews': 'What led to it',
    });
    await page.getByText('A plan').click();
    await press(page, 'Confirm the plan');
    await see(page, 'Show that it is you');
    await expectSound(page, 'the question');
    await unlock(page, passphrase);
    await see(page, 'End the plan');
    await page.getByText('Injected instructions').click();
    await press(page, 'Clear as a false alarm');
    await see(page, 'no longer raised');
  } finally {
    child.kill('SIGINT');
    await finished;
  }
  expect(readdirSync(machine.env.TMPDIR)).toEqual([]);
});
