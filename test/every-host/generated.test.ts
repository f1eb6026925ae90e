import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generatedFiles, inCheckout } from '../../scripts/generated-files.ts';

test("the plugin's files and the table of hosts are current", async () => {
  const files = await generatedFiles();
  expect(files['docs/hosts.md']).toContain('| BeforeTool |');
  for (const [path, text] of Object.entries(files))
    expect(readFileSync(inCheckout(path), 'utf8'), `${path}: run \`npm run generate\``).toBe(text);
});
