import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { PASSPHRASE } from './console.ts';
import { needs } from './needs.ts';
import { SYSTEM_PATH } from './paths.ts';

const QUIET = [
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  ...['--no-first-run', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1'],
];

let browser: Promise<Browser> | undefined;

afterAll(async () => (await browser)?.close());

/** A page of its own for the running test, which fails if a script throws or the content security policy objects. */
export async function openPage(link: string, options: BrowserContextOptions = {}): Promise<Page> {
  browser ??= chromium.launch({ executablePath: needs('chromium'), args: QUIET, env: { PATH: SYSTEM_PATH.join(':') } });
  const context = await (await browser).newContext({ baseURL: new URL(link).origin, ...options });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(link);
  return page;
}

export const press = (page: Page, name: string): Promise<void> =>
  page.getByRole('button', { name, exact: true }).click();

export const see = (page: Page, text: string | RegExp): Promise<void> => page.getByText(text).first().waitFor();

export async function unlock(page: Page, passphrase: string = PASSPHRASE): Promise<void> {
  await page.getByRole('dialog').getByLabel('Passphrase').fill(passphrase);
  await press(page, 'Continue');
}

/** What axe finds that is serious or worse. */
export async function seriousFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    'axe.run({ resultTypes: ["violations"], preload: false })',
  );
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}
