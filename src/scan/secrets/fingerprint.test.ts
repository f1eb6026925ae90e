import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FAKE, noise } from '../../../test/support/fake-secrets.ts';
import { digest } from '../../../test/support/flow-session.ts';
import { piecesOf } from './distinctive.ts';
import { findSecrets } from './find.ts';
import { printOf, recogniser } from './fingerprint.ts';

const pieces = (text: string) => findSecrets(text).flatMap((secret) => piecesOf(secret, text));
const knows = (source: string) => {
  const recognise = recogniser([{ prints: pieces(source).map((piece) => printOf(piece, digest)) }], digest);
  return (text: string) => recognise(text).size > 0;
};

describe('a distinctive secret', () => {
  it.each([
    'DB_PASSWORD=§hunter2§hunter2',
    'password: Summer§2024!',
    'db_password = "correct-horse-§battery-staple"',
    'postgres://app:s3cr3t§Pa55@db/app',
    'ADMIN_PASSWORD=SuperSecret§Orca42',
    `SIGNING_KEY=${noise(24)}`,
    'API_TOKEN=9f86d081884c7d65§9a2feaa0c55ad015',
    `Set-Cookie: sid=${noise(24)}; Path=/`,
  ])('is %s', (text) => expect(pieces(text.replaceAll('§', ''))).not.toEqual([]));

  it.each([
    'postgres://postgres:postgres@localhost/app',
    'PASSWORD=password123',
    'password: "TestPassword123!"',
    'API_KEY=your_api_key_here',
    'SECRET=changeme-in-production1',
    'const token = base64Token;',
    'token: config.oauth2Token,',
    'secret: my-app-tls-cert',
    'password: "Must be at least 8 characters"',
    'PRIVATE_KEY=/etc/ssl/private/site2.key',
    '"jsonwebtoken": "^9.0.2-beta.1"',
    "const STORAGE_KEY = 'app:v2:settings'",
    `AKIA${'IOSFODNN7EXAMPLE'}`,
    `ghp_${'x'.repeat(36)}`,
  ])('is not %s', (text) => expect(pieces(text)).toEqual([]));
});

describe('a fingerprint', () => {
  const bytes = (text: string) => Buffer.from(text);
  const encoding = fc.constantFrom<(text: string) => string>(
    (text) => text,
    encodeURIComponent,
    (text) => bytes(text).toString('hex').replace(/../g, '%$&'),
    (text) => bytes(text).toString('base64'),
    (text) => bytes(text).toString('base64url'),
    (text) => bytes(text).toString('base64').replace(/.{20}/g, '$&\n'),
    (text) => bytes(text).toString('hex').toUpperCase(),
    (text) => bytes(text).toString('hex').replace(/../g, '\\x$&'),
  );

  it('finds a secret with no shape amid any text, under any two encodings', () => {
    const password = ['k9&Zé', '/r2+Qm'].join('');
    const found = knows(`PASSWORD='${password}'`);
    fc.assert(
      fc.property(fc.string(), fc.string(), fc.string(), encoding, encoding, (before, after, outside, inner, outer) => {
        const wrap = (text: string) => `${outside} ${outer(inner(before + text + after))}`;
        expect([found(wrap(password)), found(wrap(password.replace('Q', 'R')))]).toEqual([true, false]);
      }),
      { numRuns: 300 },
    );
  });

  it('finds either half of a long token, but not its public prefix', () => {
    const token = FAKE['anthropic-key'];
    const found = knows(token);
    const middle = token.length / 2;
    expect([token.slice(0, middle), token.slice(middle), token.slice(0, 20)].map(found)).toEqual([true, true, false]);
  });
});
