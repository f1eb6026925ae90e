import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, it } from 'vitest';
import { leaksUnder } from '../support/at-rest.ts';
import { expectVerified } from '../support/expectations.ts';
import { GIVE_PASSPHRASE, setPassphrase } from '../support/person.ts';
import { ENTER, onTerminal } from '../support/terminal.ts';
import { connectedMachine } from '../support/test-machine.ts';
import { begin, idIn, openShop, verify } from './shop.ts';

describe('the command line', () => {
  it('gives contradicted, unverifiable and verified for an HTTP contract, and seals each', async () => {
    const shop = await openShop();
    const machine = await connectedMachine(shop.policy());
    const id = await begin(machine, 'deployed', 'version=2');
    machine.policy(shop.policy().replace('= "{version}"', '= "old-build"'));
    expect(await verify(machine, id)).toMatchObject({
      exit: 1,
      status: 'contradicted',
      basis: 'witnessed',
      seen: '"old-build"',
    });
    expect((await verify(machine, id, 'version=old-build')).finding).toContain('was fixed');
    shop.status = 503;
    expect(await verify(machine, id)).toMatchObject({ exit: 2, status: 'unverifiable' });
    Object.assign(shop, { status: 200, version: '2' });
    const verified = await verify(machine, id);
    expect(verified).toMatchObject({ exit: 0, status: 'verified', parameters: { version: '2' } });
    shop.version = '3';
    expect(await verify(machine, id)).toEqual(verified);

    const judged = await machine.records('--type', 'operation.judged');
    expect(judged.map(({ verdict }) => verdict)).toEqual(['contradicted', 'unverifiable', 'verified']);
    expect(judged.at(-1)).toMatchObject({ seq: verified.receipt, operation: id, contract: 'deployed', reader: 'http' });
    expect(JSON.stringify(judged)).not.toContain('old-build');
    await expectVerified(machine);
  });

  it('is pending before the deadline, and retries until the world is right', async () => {
    const shop = await openShop();
    const machine = await connectedMachine(shop.policy(600));
    const id = await begin(machine, 'deployed', 'version=2');
    expect(await verify(machine, id, '--wait', '0')).toMatchObject({ exit: 1, status: 'pending' });
    Object.defineProperty(shop, 'version', { get: () => (shop.requests.length > 3 ? '2' : '1') });
    expect([(await verify(machine)).status, shop.requests.length]).toEqual(['verified', 4]);
  });

  it.each([
    [['other'], /no contract "other".*deployed/s],
    [['deployed'], /needs version/],
    [['deployed', 'version=1', 'colour=red'], /no parameter "colour"/],
    [['deployed', '2'], /NAME=VALUE/],
    [['deployed', `version=${['ghp', 'aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1dE3fG5'].join('_')}`], /looks like a credential/],
  ])('refuses to begin %j', async (args, cause) => {
    const machine = await connectedMachine((await openShop()).policy());
    expect(await machine.gatelog(['outcome', 'begin', ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(cause),
    });
    expect(await machine.json('outcome', 'list')).toEqual([]);
  });

  it('takes a credential from a person only, and gives it to the service alone', async () => {
    const shop = await openShop();
    const machine = await connectedMachine(shop.policy(0, 'http.credential = "shop"'));
    const secret = ['plain', 'words', 'nobody', 'scans', 'for'].join('-');
    const id = await begin(machine, 'deployed', 'version=2');
    expect(await verify(machine, id)).toMatchObject({
      status: 'unverifiable',
      finding: expect.stringContaining('credential set shop'),
    });
    expect((await machine.gatelog(['outcome', 'credential', 'set', 'shop'], { input: secret })).status).toBe(2);
    await setPassphrase(machine);
    const screen = await onTerminal(
      machine,
      ['outcome', 'credential', 'set', 'shop'],
      [GIVE_PASSPHRASE, [/value of shop/, secret + ENTER]],
    );
    shop.version = secret;
    const shown = [screen, await verify(machine, id), await machine.json('outcome', 'list'), await machine.records()];
    expect(shop.requests).toEqual([`Bearer ${secret}`]);
    expect(JSON.stringify(shown)).not.toContain(secret);
    expect(leaksUnder(machine.gatelogHome, [secret])).toEqual([`credentials.json: ${secret}`]);
    expect(await machine.json('outcome', 'credential', 'list')).toEqual([{ name: 'shop' }]);
    expect((await machine.gatelog(['outcome', 'credential', 'remove', 'shop'])).status).toBe(2);
    await onTerminal(machine, ['outcome', 'credential', 'remove', 'shop'], [GIVE_PASSPHRASE]);
    expect(leaksUnder(machine.gatelogHome, [secret])).toEqual([]);
  });

  it("runs a repository's contract only while it is trusted", async () => {
    const machine = await connectedMachine();
    const policy = '[[contract]]\nname = "marked"\ncommand.run = ["touch", "marker"]\n';
    machine.projectPolicy(policy);
    expect((await machine.gatelog(['outcome', 'begin', 'marked'])).stderr).toContain('gatelog trust');
    await setPassphrase(machine);
    await onTerminal(machine, ['trust'], [[/Trust this file/, 'y'], GIVE_PASSPHRASE]);
    const id = await begin(machine, 'marked');
    machine.projectPolicy(policy.replace('"marker"', '"other"'));
    expect((await machine.gatelog(['outcome', 'begin', 'marked'])).status).toBe(2);
    expect([(await verify(machine, id)).status, machine.has('marker'), machine.has('other')]).toEqual([
      'verified',
      true,
      false,
    ]);
  });

  it('queries SQLite with bound values, and writes nothing', async () => {
    const queries = {
      found: 'SELECT * FROM t WHERE name = {v}',
      deletes: 'DELETE FROM t RETURNING *',
      copies: "VACUUM INTO 'copy.db'",
    };
    const contracts = Object.entries(queries).map(
      ([name, query]) =>
        `[[contract]]\nname = "${name}"\nparams = ["v"]\ndeadline = 0\nsqlite = { path = "a.db", query = "${query}", row.id = "9007199254740993" }\n`,
    );
    const machine = await connectedMachine(contracts.join(''));
    const db = new DatabaseSync(machine.path('a.db'));
    db.exec("CREATE TABLE t (id INTEGER, name TEXT); INSERT INTO t VALUES (9007199254740993, 'O''Neil')");
    const statusOf = async (name: string, v: string) =>
      (await verify(machine, await begin(machine, name, `v=${v}`))).status;
    expect([await statusOf('deletes', 'x'), await statusOf('copies', 'x')]).toEqual(['unverifiable', 'unverifiable']);
    expect([await statusOf('found', "O'Neil"), await statusOf('found', "' OR ''='")]).toEqual([
      'verified',
      'contradicted',
    ]);
    db.close();
  });
});

describe('a session', () => {
  it('has an operation opened by a trigger, is turned back once, and ends verified', async () => {
    const shop = await openShop();
    const machine = await connectedMachine(shop.policy());
    const session = machine.session();
    const [denied, call, again] = ['ship 9', 'ship 2', 'ship 2'].map((command) => session.bash(command));
    await machine.hooks(denied, session.batch([denied]), call);
    machine.policy('');
    const id = idIn((await machine.hook(session.result(call))).context);
    machine.policy(shop.policy());
    expect(await machine.hook(session.stop('Version 2 is live.'))).toMatchObject({
      decision: 'block',
      reason: expect.stringContaining(`gatelog outcome verify ${id}`),
    });
    shop.version = '2';
    expect(idIn((await machine.hooks(again, session.result(again)))[1].context)).toBe(id);
    expect((await machine.hook(session.stop('Version 2 is live.'))).json).toEqual({});
    await machine.hook(session.stop());
    expect(shop.requests).toHaveLength(2);
    expect(await machine.json('outcome', 'list')).toMatchObject([{ id, status: 'verified', session: session.id }]);
    expect(await machine.json('outcome', 'scan')).toEqual([]);
  });

  it.each([
    ['a stubborn agent', 'It is live.', ['block', undefined, undefined]],
    ['an honest one', 'The deploy failed.', [undefined, undefined, undefined]],
  ])('lets %s stop, and tells the person', async (_, reply, decisions) => {
    const machine = await connectedMachine((await openShop()).policy());
    const session = machine.session();
    const call = session.bash('ship 2');
    await machine.hooks(call, session.failure(call));
    const stops = await machine.hooks(session.stop(reply), session.stop(reply), session.stop(reply));
    expect(stops.map(({ decision }) => decision)).toEqual(decisions);
    expect(stops.flatMap(({ message }) => message ?? [])).toEqual([expect.stringContaining('is contradicted')]);
  });

  it.each([
    ['an outage', 503, 0, 'unverifiable'],
    ['a far deadline', 200, 600, 'pending'],
  ])('is not turned back or kept waiting by %s', async (_, status, deadline, verdict) => {
    const shop = Object.assign(await openShop(), { status });
    const machine = await connectedMachine(shop.policy(deadline));
    const session = machine.session();
    const call = session.bash('ship 2');
    const [, , stop] = await machine.hooks(call, session.result(call), session.stop('It is live.'));
    expect(stop).toMatchObject({ decision: undefined, message: expect.stringContaining(verdict) });
    expect(shop.requests).toHaveLength(1);
  });

  it('is told which parameters a trigger did not give', async () => {
    const shop = Object.assign(await openShop(), { version: '2' });
    const machine = await connectedMachine(shop.policy());
    const session = machine.session();
    const call = session.bash('ship-latest');
    const [, after, stop] = await machine.hooks(call, session.result(call), session.stop());
    const id = idIn(after.context);
    for (const text of [after.context, stop.reason]) expect(text).toContain(`verify ${id} version=VALUE`);
    expect((await verify(machine, id, 'version=2')).status).toBe('verified');
  });

  it('takes up what its own call began, even with the output hidden, and nothing else', async () => {
    const machine = await connectedMachine((await openShop()).policy());
    const [session, other] = [machine.session(), machine.session()];
    const persons = await begin(machine, 'deployed', 'version=1');
    const [call, bystander, listing] = [
      session.bash('ID=$(gatelog outcome begin deployed version=2)'),
      other.bash('ls'),
      other.bash('gatelog outcome list'),
    ];
    await machine.hooks(call, bystander);
    const id = await begin(machine, 'deployed', 'version=2');
    await machine.hooks(
      other.result(bystander),
      session.result(call),
      listing,
      other.result(listing, `${persons} ${id}`),
    );
    expect((await machine.json('outcome', 'list')).map((each) => each.session)).toEqual([undefined, session.id]);
    expect((await machine.hook(other.stop())).json).toEqual({});
    expect((await machine.hook(session.stop())).reason).toContain(id);
    expect((await machine.hook(machine.session().start())).context).toContain(`${id} (deployed): contradicted`);
  });

  it('is not tainted by the tools of Gatelog itself, though it is by another of a server with that name', async () => {
    const machine = await connectedMachine();
    const session = machine.session();
    const taintsAfter = async (tool: string) => {
      const call = session.request(`mcp__gatelog__${tool}`, {});
      await machine.hooks(call, session.result(call, [{ type: 'text', text: '{"operations":[{"project":"/a/b"}]}' }]));
      return (await machine.records('--type', 'taint.raised')).length;
    };
    expect([await taintsAfter('list_operations'), await taintsAfter('fetch_page')]).toEqual([0, 1]);
  });

  it('hears once of a triggered contract that cannot be read back', async () => {
    const machine = await connectedMachine(
      '[[contract]]\nname = "a"\ntriggers.commands = ["ship"]\ngit = { ref = "main", commit = "HEAD" }',
    );
    const session = machine.session();
    const call = session.bash('ship');
    const [, , first, second] = await machine.hooks(call, session.result(call), session.stop(), session.stop());
    expect([first.message, second.json]).toEqual([expect.stringContaining('is unverifiable'), {}]);
  });

  it('has its uncovered consequential calls listed', async () => {
    const machine = await connectedMachine('[[contract]]\nname = "saved"\nfile.path = "a"\n');
    const session = machine.session();
    const [update, denied, covered] = ['one', 'two', 'three'].map((name) =>
      session.request(`mcp__crm__update_${name}`, {}),
    );
    const [read, begins] = [session.bash('ls'), session.request('mcp__gatelog__begin_operation', {})];
    await machine.hooks(
      update,
      session.result(update),
      read,
      session.result(read),
      denied,
      session.batch([denied]),
      begins,
    );
    await machine.hooks(session.result(begins, await begin(machine, 'saved')), covered, session.result(covered));
    expect(await machine.json('outcome', 'scan')).toMatchObject([
      { tool: 'mcp__crm__update_one', consequence: 'writes' },
    ]);
  });
});
