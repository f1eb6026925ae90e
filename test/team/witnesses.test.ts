import { randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { GRACE_MS, matchDue } from '../../src/team/witnesses/match.ts';
import { serveLoopback } from '../support/loopback.ts';
import { newTeam, startServer } from '../support/team.ts';
import { onBothDatabases } from '../support/team-databases.ts';
import { until } from '../support/until.ts';
import { deliver, minutesAgo, plantLog, pushEvent } from '../support/witnessed.ts';

const [A, B] = ['a'.repeat(40), 'b'.repeat(40)];
const request = (act: string, minutes: number, decision = 'pass') => ({
  type: 'tool.requested',
  acts: [act],
  time: minutesAgo(minutes),
  decision,
});
const result = (act: string, minutes: number, seq: number, pushed?: string[]) => ({
  type: 'tool.completed',
  acts: [act],
  time: minutesAgo(minutes),
  outcome: 'completed',
  request: seq,
  pushed,
});
const trail = (eventName: string, more = {}) => ({
  eventVersion: '1.11',
  eventID: randomUUID(),
  eventTime: minutesAgo(20),
  eventSource: 'ec2.amazonaws.com',
  eventType: 'AwsApiCall',
  eventName,
  readOnly: false,
  userIdentity: { type: 'AssumedRole', arn: 'arn:aws:sts::111122223333:assumed-role/Developer/Viewer2@example.com' },
  ...more,
});

onBothDatabases((newDatabase) => {
  async function setUp(kind: string, scope = {}) {
    const server = await startServer(await newDatabase(), { vaultKey: randomUUID() });
    const team = await newTeam(server);
    const ada = await team.member('viewer');
    const witness = await team.owner.must('post', '/witnesses', {
      kind,
      name: kind,
      people: { Ada: ada.email },
      ...scope,
    });
    async function seen(now?: number) {
      while (await matchDue(server.store, now));
      return (await team.owner.get('/sightings?all=true')).sightings.reverse();
    }
    const statuses = async (now?: number) => (await seen(now)).map(({ status }: { status: string }) => status);
    const upload = (body: string | Buffer, secret = witness.secret) =>
      fetch(witness.url, {
        method: 'POST',
        body: new Uint8Array(Buffer.from(body)),
        headers: { authorization: `Bearer ${secret}` },
      });
    return { server, team, ada, witness, seen, statuses, upload, log: await plantLog(team, ada.id) };
  }

  it('checks the signature of the raw bytes, and ignores a redelivery and what is out of scope', async () => {
    const { witness, seen, server, team } = await setUp('github', { targets: ['ACME/shop main'] });
    const push = pushEvent('ada', minutesAgo(5), A, { note: 'naïve' });
    const added = async (...args: [string, object | string, object?]) =>
      (await (await deliver(witness, ...args)).json()).added;
    expect((await deliver({ ...witness, secret: 'another' }, 'push', push)).status).toBe(401);
    expect((await deliver(witness, 'push', push, { 'x-hub-signature-256': '' })).status).toBe(401);
    expect((await deliver(witness, 'push', '{')).status).toBe(400);
    expect(await added('ping', { zen: 'Hello' })).toBe(0);
    expect(await added('push', { ...push, ref: 'refs/heads/topic' })).toBe(0);
    expect(await added('push', push, { 'x-github-delivery': 'one' })).toBe(1);
    expect(await added('push', push, { 'x-github-delivery': 'one' })).toBe(0);
    expect(await added('push', push)).toBe(0);
    const form = new URLSearchParams({ payload: JSON.stringify({ ...push, after: B, forced: true }) }).toString();
    expect(await added('push', form, { 'content-type': 'application/x-www-form-urlencoded' })).toBe(1);
    expect(await seen()).toMatchObject([{ what: 'push', target: 'acme/shop main' }, { what: 'forced push' }]);
    const stored = [
      await server.store.db.selectFrom('witnesses').selectAll().execute(),
      await team.owner.get('/witnesses'),
    ];
    expect(JSON.stringify(stored)).not.toContain(witness.secret);
  });

  it('tells a recorded push from one with no record, and from one despite a refusal', async () => {
    const { witness, seen, log, team, server } = await setUp('github');
    await log.add(request('git.push', 300), result('git.push', 300, 0, ['aaaaaaa']), request('git.push', 100, 'wall'));
    await log.add(request('git.push', 30, 'ask'), { type: 'tool.denied', request: 3, outcome: 'denied' });
    // Neither a colleague's push nor another workspace's explains hers.
    await (await plantLog(team, team.owner.id)).add(request('git.push', 95));
    await (await plantLog(await newTeam(server, 'Other'))).add(request('git.push', 200));
    for (const [minutes, tip] of [
      [300, A],
      [299, B],
      [200, B],
      [95, B],
      [25, B],
    ] as const)
      await deliver(witness, 'push', pushEvent('ada', minutesAgo(minutes), tip));
    expect(await seen()).toMatchObject([
      { status: 'recorded', basis: 'commit', log: log.id, seq: 0 },
      { status: 'unrecorded' },
      { status: 'unrecorded' },
      { status: 'refused', basis: 'person', seq: 2 },
      { status: 'refused', seq: 3 },
    ]);
  });

  it('waits for a device, and takes a finding back when its records come later', async () => {
    const { witness, statuses, log, team } = await setUp('github');
    const merged = { merged: true, merged_at: minutesAgo(0), merge_commit_sha: A };
    await deliver(witness, 'pull_request', {
      action: 'closed',
      number: 7,
      pull_request: merged,
      sender: { login: 'ada' },
    });
    const later = Date.now() + GRACE_MS;
    expect(await statuses()).toEqual(['waiting']);
    expect(await statuses(later)).toEqual(['unrecorded']);
    await log.add(request('github.merge', 10, 'hold'));
    expect(await statuses(later)).toEqual(['refused']);
    await log.add(request('github.merge', 1, 'approved'));
    expect(await statuses(later)).toEqual(['recorded']);
    const { records } = await team.owner.get('/records?type=witness.judged');
    expect(JSON.stringify(records)).toMatch(/"recorded".*"refused".*"unrecorded"/);
  });

  it('tells the owners of findings once a day', async () => {
    const { witness, seen, team, server } = await setUp('github');
    const told: string[] = [];
    const hook = await serveLoopback((_, body, response) => response.end(String(told.push(JSON.parse(body).text))));
    onTestFinished(hook.close);
    await team.owner.must('put', '/settings', { webhook: hook.url });
    for (const tip of [A, B]) await deliver(witness, 'push', pushEvent('ada', minutesAgo(9), tip)).then(() => seen());
    await until(
      'the alerts',
      async () => (await server.store.db.selectFrom('alerts').select('id').execute()).length === 0,
    );
    expect(told).toEqual([expect.stringContaining('with no record')]);
  });

  it('lets a reviewer close a finding, but not one about themselves or of another workspace', async () => {
    const { witness, seen, team, server } = await setUp('github');
    const [own, other] = [await team.member('reviewer'), await team.member('reviewer')];
    await deliver(witness, 'push', pushEvent('someone', minutesAgo(9), A, { pusher: { email: own.email } }));
    const path = `/sightings/${(await seen())[0].id}/acknowledge`;
    const { owner: stranger } = await newTeam(server, 'Other');
    expect(await stranger.get('/sightings?all=true')).toEqual({ sightings: [], open: 0 });
    expect((await stranger.call('post', path)).status).toBe(404);
    expect((await stranger.call('delete', `/witnesses/${witness.id}`)).status).toBe(404);
    expect((await own.call('post', path)).status).toBe(403);
    expect((await other.get('/sightings')).open).toBe(1);
    await other.must('post', path);
    expect((await other.get('/sightings')).open).toBe(0);
  });

  it('matches the changes in CloudTrail files, plain or gzipped, once', async () => {
    const { upload, seen, log, ada } = await setUp('cloudtrail');
    await log.add(
      request('aws.ec2.stopinstances', 21, 'wall'),
      request('aws.s3.cp', 20),
      request('aws.lambda.updatefunctioncode', 20),
    );
    const Records = [
      trail('StopInstances'),
      trail('PutObject', { eventSource: 's3.amazonaws.com', userAgent: '[aws-cli/2.34.51 md/command#s3.cp]' }),
      trail('UpdateFunctionCode20150331v2', { eventSource: 'lambda.amazonaws.com' }),
      trail('CreateVpc'),
      trail('DescribeInstances', { readOnly: true }),
      trail('RunInstances', { errorCode: 'Client.UnauthorizedOperation' }),
      trail('RunInstances', { userIdentity: { type: 'AssumedRole', invokedBy: 'autoscaling.amazonaws.com' } }),
    ];
    const file = JSON.stringify({ Records });
    expect(await (await upload(gzipSync(file))).json()).toEqual({ added: 4 });
    expect(await (await upload(`\uFEFF${file}\r\n`)).json()).toEqual({ added: 0 });
    expect(await seen()).toMatchObject([
      { what: 'ec2 StopInstances', status: 'refused', member: ada.id },
      { status: 'recorded', seq: 1 },
      { what: 'lambda UpdateFunctionCode', status: 'recorded', seq: 2 },
      { status: 'unrecorded' },
    ]);
  });

  it('names what is wrong with a file, and keeps none of it', async () => {
    const { upload, seen } = await setUp('cloudtrail');
    const file = JSON.stringify({ Records: [trail('CreateVpc'), {}] });
    const why = async (body: string | Buffer, secret?: string) => (await (await upload(body, secret)).json()).message;
    expect(await why(file, 'another')).toMatch(/secret is wrong/);
    expect(await why(file)).toMatch(/Record 2 lacks/);
    expect(await why('{"logFiles":[]}')).toMatch(/no CloudTrail log file/);
    expect(await why(gzipSync(file).subarray(0, 30))).toMatch(/damaged/);
    expect(await why(gzipSync(Buffer.alloc(65 * 1024 * 1024), { level: 1 }))).toMatch(/more than 64 MB/);
    expect(await seen()).toEqual([]);
  });
});
