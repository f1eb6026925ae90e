import { describe, expect, it } from 'vitest';
import { FAKE, FAKE_KEY_LINES, FAKE_PRIVATE_KEY } from '../../../test/support/fake-secrets.ts';
import { findSecrets } from './find.ts';
import { redact } from './redact.ts';

describe('redact', () => {
  it.each(Object.entries(FAKE))('knows a %s wherever it stands', (kind, token) => {
    expect(findSecrets(token)).toEqual([{ kind, start: 0, end: token.length }]);
    for (const lead of ['see ', 'a\\n', 'x%3D', '/tmp/', 'KEY=']) {
      expect(redact(`${lead}${token} then`)).toBe(`${lead}[redacted] then`);
    }
  });

  it.each([
    'psql postgres://app:§@db.internal/app',
    'redis://:§@cache:6379',
    'tool --password § --verbose',
    'tool --password=§ --verbose',
    "tool --db-password '§'",
    'mysql -u root -p§ app',
    'sshpass -p § ssh host',
    'docker login -u me -p § ghcr.io',
    'redis-cli -h cache -a §',
    'curl -u me:§ https://example.com',
    'curl -su "me:§" https://example.com',
    'curl -H "Authorization: Bearer §" https://example.com',
    "curl -H 'authorization: §' https://example.com",
    "curl -H 'Cookie: §' https://example.com",
    'curl -H "X-Api-Key: §" https://example.com',
    'curl "https://example.com/?a=1&access_token=§&b=2"',
    'https://example.com/?key=§',
    'FOO_TOKEN=§ make',
    'PGPASSWORD=§ psql',
    'export STRIPE_KEY="§"',
    'AWS_SECRET_ACCESS_KEY = §\r\n',
    '{"clientSecret": "§", "a": 1}',
    '{"Authorization": "Bearer §"}',
    'curl -d "{\\"password\\":\\"§\\"}"',
    'password: §',
    '<password>§</password>',
    'Server=db;Password=§;Database=app',
    '//npm.example.com/:_authToken=§',
    'machine example.com login me password §',
    'aws configure set aws_secret_access_key §',
  ])('takes the value out of %s', (template) => {
    for (const value of ['x', 'hunter2', 'Zq8!v_3-Lm.p']) {
      expect(redact(template.replace('§', value))).toBe(template.replace('§', '[redacted]'));
    }
  });

  it('takes out every cookie of a header', () => {
    expect(redact("-H 'Cookie: a=1; b=2' url")).toBe("-H 'Cookie: [redacted]' url");
  });

  it('takes out a private key: whole, in a JSON string, or cut short', () => {
    for (const text of [FAKE_PRIVATE_KEY, JSON.stringify(FAKE_PRIVATE_KEY), FAKE_PRIVATE_KEY.slice(0, 250)]) {
      for (const line of FAKE_KEY_LINES) expect(redact(text)).not.toContain(line.slice(0, 16));
    }
  });

  it.each([
    '/home/dev/project/src/auth/token.ts',
    'src/token:12',
    'git checkout 3f786850e387550fdab836ed7e6dc881de23001b',
    'mkdir -p build && ssh -p22 host && cp -pr a b',
    'docker run -u 1000:1000 -p 80:80 image',
    'git push -u origin main',
    'docker login --password-stdin',
    'curl -H "Authorization: Bearer $TOKEN" -u "$USER:$PASS"',
    'GH_TOKEN=${{ secrets.TOKEN }} TOKEN=$(gh auth token) PWD=/srv',
    'max_tokens=100 bypass=1 monkey=2 key=value',
    'const token = readToken(); let password: string;',
    'https://example.com:8443/a@b ssh://git@github.com/a/b',
    'task-runner-for-the-whole-of-the-project-and-more',
  ])('leaves %s alone', (text) => expect(redact(text)).toBe(text));

  it('changes nothing the second time', () => {
    const once = redact(`A_TOKEN=x curl -u a:b https://a:b@c/?key=d --password e ${FAKE.jwt}`);
    expect(redact(once)).toBe(once);
  });
});
