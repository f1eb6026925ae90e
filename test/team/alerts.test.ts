import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { serveLoopback } from '../support/loopback.ts';
import { SimulatedLog } from '../support/simulated-log.ts';
import { newTeam, startServer } from '../support/team.ts';
import { onBothDatabases } from '../support/team-databases.ts';
import { until } from '../support/until.ts';

async function receiver(answer = (response) => response.end()) {
  const got = [];
  const { url, close } = await serveLoopback(({ url: path }, body, response) => {
    got.push({ path, ...JSON.parse(body || '{}') });
    answer(response);
  });
  onTestFinished(close);
  return { url, got };
}

/** Enough of SMTP to take messages. */
async function mailbox() {
  const mails = [];
  const server = createServer((socket) => {
    let [to, text] = ['', undefined];
    socket.on('error', () => {}).write('220 test\r\n');
    createInterface({ input: socket })
      .on('error', () => {})
      .on('line', (line) => {
        if (text !== undefined && line !== '.') return text.push(line);
        if (line === '.') mails.push({ to, text: text.join('\n') });
        to = /^RCPT TO:<(.*)>/.exec(line)?.[1] ?? to;
        text = line === 'DATA' ? [] : undefined;
        socket.write(line === 'DATA' ? '354 go on\r\n' : '250 ok\r\n');
      });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { mails, mail: { url: `smtp://127.0.0.1:${server.address().port}`, from: 'gatelog@example.com' } };
}

const waiting = ({ store }) => store.db.selectFrom('alerts').selectAll().execute();
const allSent = (server) => until('the alerts', async () => (await waiting(server)).length === 0);

onBothDatabases((newDatabase) => {
  test('owners hear of each problem once a day, and its reviewers of a hold', async () => {
    const [{ url, got }, { mails, mail }] = [await receiver(), await mailbox()];
    const server = await startServer(await newDatabase(), { mail });
    const team = await newTeam(server);
    const text = '[[boundary]]\nname = "Pushes"\nresponse = "hold"\nguard = "release"\ncommands = ["x"]';
    await team.owner.must('put', '/policy', { text, version: '1' });
    await team.owner.must('put', '/settings', { webhook: url });
    const [release] = [await team.member('reviewer', ['release']), await team.member('reviewer')];
    const device = await team.key();
    await device.must('post', '/me/records', new SimulatedLog(device.key).batch());
    const hold = {
      request: 'r',
      attempt: 'a',
      host: 'h',
      actor: 'a',
      session: 's',
      tool: 't',
      rules: ['Pushes', '<!all>'],
      shown: { command: 'text-marker' },
    };
    for (const _ of [1, 2]) await device.must('post', '/me/holds', hold);
    await team.owner.must('delete', `/keys/${device.id}`);
    await Promise.all([1, 2, 3].map(() => device.call('get', '/me')));
    await allSent(server);
    expect(got.map(({ kind }) => kind).sort()).toEqual(['hold', 'revoked']);
    expect(mails.find(({ text }) => text.includes('held call')).to).toBe(release.email);
    expect(mails.map(({ to }) => to).sort()).toEqual([team.owner.email, release.email]);
    expect(JSON.stringify([got, mails])).not.toContain('text-marker');
    expect(JSON.stringify(got)).not.toContain('<!all>');

    await server.store.db
      .updateTable('problems')
      .set({ told: Date.now() - 25 * 3_600_000 })
      .execute();
    await device.call('get', '/me');
    await allSent(server);
    expect([got.length, mails.length]).toEqual([3, 3]);
  });
});

test('a webhook is not followed elsewhere, and a failed alert waits for another try', async () => {
  const { url, got } = await receiver((response) => response.writeHead(307, { location: '/elsewhere' }).end());
  const server = await startServer();
  const team = await newTeam(server);
  expect((await team.owner.call('put', '/settings', { webhook: 'http://hooks.invalid/' })).status).toBe(400);
  await team.owner.must('put', '/settings', { webhook: `${url}/hook` });
  const device = await team.key();
  await team.owner.must('delete', `/keys/${device.id}`);
  await device.call('get', '/me');
  await until('the failure', () => server.metrics.text().includes('result="failed"'));
  expect(got.map(({ path }) => path)).toEqual(['/hook']);
  expect((await waiting(server)).filter(({ recipient }) => recipient === null)).toMatchObject([{ attempts: 1 }]);
});
