import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { lookAt, service } from '../../../test/support/read-back.ts';
import { fillUrl } from './request.ts';

const secret = ['verifier', 'only', '31337'].join('-');
const answering = (status: number, body = '') => service((_, __, response) => response.writeHead(status).end(body));

it.each([
  [200, '{"a":{"b":[7,"x"]}}', { json: { a: { b: { 0: '{v}' } } } }, 'met'],
  [200, '{"a":{"b":[7,"x"]}}', { json: { 'a.b.1': 'x' } }, 'met'],
  [200, '\ufeff{"a":true}', { json: { a: true } }, 'met'],
  [200, '{"a":[7,8]}', { json: { a: [7] } }, 'unmet'],
  [200, '{"a":null}', { json: { a: 'null' } }, 'unmet'],
  [200, '{}', { json: { constructor: {} } }, 'unmet'],
  [200, '{"id":9007199254740993}', { json: { id: '9007199254740992' } }, 'unmet'],
  [200, '{"id":9007199254740993}', { json: { id: '9007199254740993' } }, 'met'],
  [200, 'build 7 is up', { contains: ['build {v}', 'up'] }, 'met'],
  [200, 'build 8', { contains: 'build {v}' }, 'unmet'],
  [200, '<html>Sign in</html>', { json: { a: 1 } }, 'unseen'],
  [200, '{"state":"rolling"}', { json: { state: 'live' }, pending: { state: 'rolling' } }, 'waiting'],
  [202, '', {}, 'waiting'],
  [404, '', {}, 'unmet'],
  [404, '', { status: [404, 410] }, 'met'],
  [503, '', { status: 404 }, 'unseen'],
  [429, '', {}, 'unseen'],
  [401, '', { status: 404 }, 'barred'],
])('takes status %i with %s, against %j, as %s', async (status, body, expected, is) => {
  expect((await lookAt({ http: { url: await answering(status, body), ...expected } }, { v: '7' })).is).toBe(is);
});

it('keeps any value inside its segment or its place in the query', () => {
  const tricky = fc.array(
    fc.constantFrom('.', '..', '/', '\\', '%2e', '?', '#', '@', ':', '&', '=', '{v}', 'é', ' ', 'a'),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(tricky, (parts) => {
      const v = parts.join('');
      const climbs = v === '.' || v.split(/[/\\]/).includes('..');
      const fill = () => fillUrl('http://127.0.0.1:1/a/{v}/z?q={v}&r=1', { v });
      if (climbs) return void expect(fill).toThrow(/cannot climb/);
      const { origin, pathname, searchParams } = fill();
      expect([origin, pathname.split('/').map(decodeURIComponent), [...searchParams]]).toEqual([
        'http://127.0.0.1:1',
        ['', 'a', v, 'z'],
        [
          ['q', v],
          ['r', '1'],
        ],
      ]);
    }),
  );
});

it('follows a redirect within the origin, and takes the credential to no other', async () => {
  const reached = vi.fn();
  const other = await service(reached);
  const url = await service(({ url, headers }, _, response) => {
    if (url === '/end') return response.writeHead(headers.authorization === `Bearer ${secret}` ? 200 : 401).end();
    response.writeHead(302, { location: { '/near': '/end', '/far': other }[url ?? ''] ?? url }).end();
  });
  const look = async (path: string) =>
    (await lookAt({ http: { url: url + path, credential: 'c' } }, {}, { secret })).is;
  expect([await look('/near'), await look('/far'), await look('/loop')]).toEqual(['met', 'barred', 'unseen']);
  expect(reached).not.toHaveBeenCalled();
});

it('shows what it read, unless that could hold a credential', async () => {
  const url = await service(({ headers }, _, response) =>
    response.end(JSON.stringify({ a: btoa(String(headers['x-key'])) })),
  );
  const http = { url, json: { a: 1 }, credential_header: 'X-Key' };
  expect((await lookAt({ http })).seen).toBe(`"${btoa('undefined')}"`);
  expect(await lookAt({ http: { ...http, credential: 'c' } }, {}, { secret })).toEqual({
    is: 'unmet',
    finding: 'a is not 1.',
  });
  const unsendable = await lookAt({ http: { ...http, credential: 'c' } }, {}, { secret: `${secret}\nx` });
  expect(unsendable).toEqual({ is: 'unseen', finding: 'The read-back failed.' });
  expect((await lookAt({ http: { ...http, credential: 'c' } })).finding).toContain('credential set c');
});

it('bounds a response in size and in time', async () => {
  const large = await answering(200, 'x'.repeat(5 << 20));
  expect(await lookAt({ http: { url: large, contains: 'x' } })).toMatchObject({
    is: 'barred',
    finding: expect.stringContaining('4 MB'),
  });
  const stalled = await service((_, __, response) => response.write('{'));
  expect((await lookAt({ http: { url: stalled, json: {} } })).finding).toContain('within 10 seconds');
});

it('asks only this machine under airgap', async () => {
  const stub = vi.fn();
  const away = await lookAt({ http: { url: 'https://service.invalid/' } }, {}, { airgap: true, fetch: stub });
  expect([away.is, stub.mock.calls]).toEqual(['barred', []]);
  expect((await lookAt({ http: { url: await answering(200) } }, {}, { airgap: true })).is).toBe('met');
});
