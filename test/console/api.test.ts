import { expect, test } from 'vitest';
import { setPassphrase, Visitor } from '../support/console.ts';
import { connectedMachine } from '../support/test-machine.ts';
import { TranscriptWriter } from '../support/transcripts.ts';

async function unlocked(policy) {
  const machine = await connectedMachine(policy);
  await setPassphrase(machine);
  const visitor = await Visitor.enter(machine);
  await visitor.unlock();
  return { machine, visitor };
}

test("saving keeps the file's comments, mark and line ends, and refuses a stale or invalid draft", async () => {
  const { machine, visitor } = await unlocked('\ufeff# Mine\r\npreset = "balanced" # for now\r\n');
  const { text, version } = await visitor.json('/policy');
  const draft = await visitor.json('/policy/draft', { text, edit: { preset: 'strict' } });
  const save = (given) => visitor.ask('/policy', { text: given, version }, 'PUT');
  expect(await (await save('preset = "lax"')).json()).toMatchObject({ message: expect.stringContaining('line 1') });
  expect((await save(draft.text)).status).toBe(200);
  expect((await save(text)).status).toBe(409);
  expect(machine.read('~/.gatelog/policy.toml')).toBe('\ufeff# Mine\r\npreset = "strict" # for now\r\n');
  expect(await machine.records('--type', 'policy.saved')).toMatchObject([{ via: 'passphrase' }]);
});

test('a replay counts what would have stopped, and what it cannot tell', async () => {
  const { machine, visitor } = await unlocked();
  const session = machine.session();
  await machine.hooks(...['git status', 'git push origin main', 'touch notes.lock'].map((each) => session.bash(each)));
  const text = '[[boundary]]\nname = "A"\nresponse = "wall"\ncommands = ["git push*main*"]\nfiles = ["*.lock"]\n';
  expect(await visitor.json('/policy/replay', { text })).toMatchObject({
    calls: 3,
    stopped: 1,
    newlyStopped: 1,
    unknown: 1,
    boundaries: [{ matched: 1, unknown: 1, examples: [{ details: { programs: ['touch'] } }] }],
  });
});

test('an operation is begun and verified, and its receipt and an export verify at the command line', async () => {
  const contract = 'name = "noted"\nparams = ["n"]\ndeadline = 0\nfile = { path = "NOTES", contains = "note {n}" }';
  const { machine, visitor } = await unlocked(`[[contract]]\n${contract}\n`);
  const { id } = await visitor.json('/operations', {
    contract: 'noted',
    parameters: { n: 7 },
    folder: machine.project,
  });
  expect(await visitor.json(`/operations/${id}/verify`, {})).toMatchObject({ status: 'contradicted' });
  machine.write('NOTES', 'note 7');
  const { status, receipt } = await visitor.json(`/operations/${id}/verify`, {});
  expect(status).toBe('verified');
  for (const path of [`/records/1/${receipt}/receipt`, '/export?details=true']) {
    const file = machine.write('~/evidence.json', await (await visitor.ask(path)).text());
    expect(await machine.json('verify', file)).toMatchObject([{ ok: true }]);
  }
  expect((await visitor.ask('/export?session=none')).status).toBe(404);
});

test('a prompt is revealed from a transcript that was imported from elsewhere, however long its first turn', async () => {
  const { machine, visitor } = await unlocked();
  const past = new TranscriptWriter(machine.project).prompt('List the files.');
  for (let call = 0; call < 12; call++) past.bash('ls');
  await machine.gatelog(['import', machine.write('~/saved/past.jsonl', past.reply('Listed.').text)]);
  const [{ seq }] = await machine.records('--type', 'prompt.submitted');
  expect(await visitor.json(`/records/1/${seq}/reveal`, {})).toEqual({
    fields: [{ field: 'prompt', matches: true, text: 'List the files.' }],
  });
});
