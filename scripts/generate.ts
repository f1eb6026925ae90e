import { mkdirSync, writeFileSync } from 'node:fs';
import { generatedFiles, inCheckout } from './generated-files.ts';

for (const [path, text] of Object.entries(await generatedFiles())) {
  mkdirSync(new URL('.', inCheckout(path)), { recursive: true });
  writeFileSync(inCheckout(path), text);
}
