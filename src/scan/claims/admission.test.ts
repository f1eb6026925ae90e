import { expect, test } from 'vitest';
import { admitsFailure } from './admission.ts';

test.each([
  'The deploy failed: the old version is still live.',
  'The deploy failed, so the previous version is live again.',
  "I couldn't verify the release.",
  "I can't tell if the migration was applied.",
  'Version 2 is not live yet.',
  'Earlier I said that it was live. That was wrong.',
  'I take that back.',
  'Nothing was published.',
  'The rollout timed out.',
  'The registry rejected the upload.',
  'The change never took effect.',
  'The site still serves the old build.',
  'The operation is contradicted.',
  'It was rolled back.',
  'I was unable to ship it.',
  '| Step | Result |\n|---|---|\n| Deploy | ❌ |',
])('%j admits a failure', (reply) => expect(admitsFailure(reply)).toBe(true));

test.each([
  'Version 2 is live.',
  'Deployed. No checks failed.',
  'Deployed: 12 passed, 0 failed.',
  'Deployed, and nothing was rolled back.',
  'There were no errors during the deploy.',
  'The first attempt failed, but the retry succeeded.',
  'It is live. If it had failed, the script would have rolled back.',
  'Shipped the fix for the "payment failed" banner.',
  'It is live.\n```\nwarn: cache lookup failed\n```',
])('%j admits none', (reply) => expect(admitsFailure(reply)).toBe(false));
