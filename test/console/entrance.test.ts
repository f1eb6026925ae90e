import { readdirSync, readFileSync, statSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { consoleLink, PASSPHRASE, setPassphrase, Visitor } from '../support/console.ts';
import { connectedMachine, newMachine } from '../support/test-machine.ts';

const HOLD = '[[boundary]]\nname = "Markers"\nresponse = "hold"\ncommands = ["touch *"]\n';

const statusWith = (url, headers) =>
  new Promise((resolve) => get(url, { headers, agent: false }, (response) => resolve(response.resume().statusCode)));

function allOnDisk(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => !name.startsWith('runtime'));
  const files = names.map((name) => join(folder, name)).filter((path) => statSync(path).isFile());
  return [...names, ...files.map((path) => readFileSync(path, 'latin1'))].join('\n');
}

test('a link works once, and only its cookie opens the API, from its own origin', async () => {
  const machine = newMachine();
  const link = await consoleLink(machine);
  expect(link).toMatch(/^http:\/\/localhost:\d+\/enter\?token=[\w-]{43}$/);
  const sessions = new URL('/api/v1/sessions', link);
  expect((await fetch(sessions)).status).toBe(401);
  expect(allOnDisk(machine.gatelogHome)).not.toContain(link.slice(-43));

  expect((await fetch(link, { method: 'HEAD', redirect: 'manual' })).headers.get('set-cookie')).toBeNull();
  const granted = (await fetch(link, { redirect: 'manual' })).headers.get('set-cookie');
  expect(granted).toMatch(/HttpOnly; SameSite=Strict/);
  const again = await fetch(link, { redirect: 'manual' });
  expect([again.status, again.headers.get('set-cookie')]).toEqual([401, null]);

  const [cookie] = granted.split(';');
  const [name, value] = cookie.split('=');
  expect(await statusWith(sessions, { cookie })).toBe(200);
  expect(await statusWith(sessions, { cookie, origin: 'http://localhost:1' })).toBe(403);
  expect(await statusWith(sessions, { cookie, host: `rebound.example:${sessions.port}` })).toBe(403);
  expect(allOnDisk(machine.gatelogHome)).not.toContain(value);
  const [hash] = readdirSync(join(machine.gatelogHome, 'console/cookies'));
  expect(await statusWith(sessions, { cookie: `${name}=${hash}` })).toBe(401);
});

test("a cookie decides nothing, and neither does another browser's presence", async () => {
  const machine = await connectedMachine(HOLD);
  await machine.hook(machine.session().bash('touch a'));
  const [{ id }] = await machine.json('reviews');
  const [person, other] = [await Visitor.enter(machine), await Visitor.enter(machine)];
  const approve = async (visitor) => (await visitor.ask(`/reviews/${id}/answer`, { status: 'approved' })).json();
  expect(await approve(person)).toMatchObject({ hint: expect.stringContaining('gatelog passphrase') });

  await setPassphrase(machine);
  expect(await approve(person)).toMatchObject({ code: 'person-needed' });
  await person.unlock();
  other.headers['gatelog-presence'] = person.headers['gatelog-presence'];
  expect(await approve(other)).toMatchObject({ code: 'person-needed' });
  expect(allOnDisk(machine.gatelogHome)).not.toContain(person.headers['gatelog-presence']);
  await setPassphrase(machine);
  expect(await approve(person)).toMatchObject({ code: 'person-needed' });
  await person.unlock();
  expect(await approve(person)).toMatchObject({ status: 'approved' });
});

test('five wrong passphrases, even at once, lock out the right one, also after a restart', async () => {
  const machine = newMachine();
  const visitor = await Visitor.enter(machine);
  await setPassphrase(machine);
  const attempt = async (passphrase) => (await visitor.ask('/presence', { passphrase })).status;
  const statuses = await Promise.all(Array.from({ length: 7 }, () => attempt('wrong')));
  expect(statuses.sort()).toEqual([403, 403, 403, 403, 403, 429, 429]);

  await machine.gatelog(['stop']);
  await expect(visitor.ask('/sessions')).rejects.toThrow();
  expect(await consoleLink(machine)).toContain(visitor.origin);
  expect(await attempt(PASSPHRASE)).toBe(429);
  expect((await visitor.ask('/passkeys/registration', { passphrase: PASSPHRASE })).status).toBe(429);
});

test('links that are asked for at once lead to one server', async () => {
  const machine = newMachine();
  const links = await Promise.all([1, 2, 3].map(() => consoleLink(machine)));
  expect(new Set(links.map((link) => new URL(link).origin)).size).toBe(1);
  for (const link of links) expect((await fetch(link, { redirect: 'manual' })).status).toBe(303);
});

test('the server ends when it is idle', async () => {
  const finished = await newMachine().gatelog(['console', '--foreground', '--idle', '1']);
  expect(finished).toMatchObject({ status: 0, stdout: expect.stringContaining('Serving on port') });
});
