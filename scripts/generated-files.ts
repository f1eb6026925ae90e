// The committed files that are rendered from the source.
import { readFileSync } from 'node:fs';
import { capabilityTables } from '../src/hosts/capabilities.ts';
import { pluginFiles } from '../src/install/plugin-files.ts';

const TABLES = /(?<=<!-- capabilities:begin -->\n).*(?=<!-- capabilities:end -->)/s;

export const inCheckout = (path: string): URL => new URL(`../${path}`, import.meta.url);

/** Their text, by their paths in the checkout. */
export async function generatedFiles(): Promise<Record<string, string>> {
  const read = (path: string): string => readFileSync(inCheckout(path), 'utf8');
  const tables = await capabilityTables();
  return {
    ...(await pluginFiles(JSON.parse(read('package.json')))),
    'docs/hosts.md': read('docs/hosts.md').replace(TABLES, () => `${tables}\n`),
  };
}
