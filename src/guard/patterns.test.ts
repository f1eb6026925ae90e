import fc from 'fast-check';
import { expect, test } from 'vitest';
import { World } from '../../test/support/guard-world.ts';
import { firstMatch, matchesFile, matchesWeb, matchesWildcard } from './patterns.ts';

test('a wildcard means what the same regular expression means', () => {
  const text = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 8 });
  fc.assert(
    fc.property(text('ab*'), text('ab'), (pattern, given) => {
      expect(matchesWildcard(pattern, given)).toBe(new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(given));
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ['.env*', '/p/.env.local', true],
  ['.env*', '/p/.ENV', true],
  ['.env*', '/p/.envs/readme', false],
  ['.env', '/p/my.env', false],
  ['config/*.pem', '/p/config/a.pem', true],
  ['config/*.pem', '/p/myconfig/a.pem', false],
  ['./config/*.pem', 'C:\\p\\config\\a.pem', true],
  ['**/secrets.yml', '/p/secrets.yml', true],
  ['src/**/*.key', '/p/src/a.key', true],
  ['secrets/', '/p/secrets/a/b', true],
  ['secrets/*', '/p/secrets', true],
  ['~/notes/*', '/home/dev/notes/a', true],
  ['~/notes/*', '/p/notes/a', false],
])('the file pattern %s against %s is %s', (pattern, path, expected) => {
  expect(matchesFile(pattern, path, '/home/dev')).toBe(expected);
});

test.each([
  ['api.stripe.com', 'https://API.Stripe.com./v1', true],
  ['*.stripe.com', 'https://api.stripe.com:8443/', true],
  ['*.stripe.com', 'https://stripe.com.example.org/a.stripe.com', false],
  ['https://api.stripe.com/', 'https://api.stripe.com/v1', true],
  ['api.stripe.com/v1/refunds*', 'https://api.stripe.com/v1/refunds/1', true],
  ['api.stripe.com/v1/refunds*', 'https://api.stripe.com/v1/charges', false],
  ['localhost:5432', 'http://localhost:3000/', false],
  ['localhost:3000', 'http://localhost:3000/', true],
])('the web pattern %s against %s is %s', (pattern, url, expected) => {
  expect(matchesWeb(pattern, { host: new URL(url).hostname, url })).toBe(expected);
});

test.each([
  [{ commands: ['npm publish*'] }, 'npm --workspace a publish'],
  [{ commands: ['scripts/deploy.sh*'] }, './scripts/deploy.sh prod'],
  [{ commands: ['rm * ~/notes'] }, 'rm -r ~/notes'],
  [{ web: ['*.stripe.com'] }, { tool: 'mcp__fetch__fetch', input: { url: 'https://api.stripe.com/v1' } }],
  [{ files: ['*.pem'] }, { tool: 'mcp__files__read_file', input: { path: '/srv/a.pem' } }],
])('%j meets %j', (patterns, request) => {
  const world = new World();
  expect(firstMatch(patterns, { tool: 'any', analysis: world.analyse(request) }, world.home)).toBeDefined();
});
