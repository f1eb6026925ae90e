import { rmSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { expect } from 'vitest';
import { serveLoopback } from '../../support/loopback.ts';
import { HOLD } from '../../support/policies.ts';
import { outputOf } from '../../support/process.ts';
import { newTeam, startServer } from '../../support/team.ts';
import { joinWith } from '../../support/team-device.ts';
import type { Kind } from '../trial.ts';

const json = (value: unknown) => (response: ServerResponse) => response.end(JSON.stringify(value));

const NONSENSE: ((response: ServerResponse) => unknown)[] = [
  (response) => response.end('<html>Sign in to this network</html>'),
  (response) => response.writeHead(502).end(),
  (response) => response.writeHead(404).end('null'),
  (response) => response.writeHead(200, { 'content-length': 99 }).write('{"size', () => response.destroy()),
  (response) => response.end(Buffer.alloc(5 * 2 ** 20, '[')),
  json([]),
  json({ status: 'used', size: -1 }),
  (response) => json({ size: 2 ** 40 + Date.now(), renewal: false })(response),
  json({ size: 1, cosigned: 'yes', renewal: true, policy: { statement: '{"file":{}}', signature: 'AAAA' } }),
];

let server: ReturnType<typeof startServer> | undefined;

export const teamServer: Kind<'hangs' | 'answers nonsense'> = {
  name: 'team server',
  ways: ['hangs', 'answers nonsense'],
  async strike(trial, way) {
    const { machine, home, dice } = trial;
    server ??= startServer();
    const team = await newTeam(await server, trial.session.id);
    await team.owner.must('put', '/policy', { text: HOLD, version: '1' });
    await joinWith(machine, team.server.url, (await team.key()).key);
    const membership = machine.read(home.team);
    const nonsense = dice.oneOf(NONSENSE);
    const broken = await serveLoopback((_request, _body, response) => way === 'hangs' || nonsense(response));
    try {
      machine.write(home.team, membership.replace(team.server.url, broken.url));
      await trial.eitherRoute();
      await Promise.all([machine.hook(trial.session.start()), trial.turn(), trial.expectRepair(/gatelog sync/)]);
    } finally {
      machine.write(home.team, membership);
      broken.close();
    }
    outputOf(await machine.gatelog(['sync']), 'gatelog sync');
    expect(await team.problems(), 'what the server holds against an honest device').toEqual([]);
    await trial.stopDaemon();
    for (const path of [home.team, home.teamCursor]) rmSync(path);
  },
};
