import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editHooks, NOTHING } from './edit-hooks.ts';
import { SettingsDraft } from './settings-draft.ts';

const entry = (event) => ({ type: 'command', command: `exec '/h/gatelog-relay' claude-code ${event}` });
const WANTED = {
  entries: { Stop: entry('Stop'), PreToolUse: entry('PreToolUse') },
  listItems: { 'permissions.deny': ['a', 'b'] },
};

const some = (members) => fc.record(members, { requiredKeys: [], noNullPrototype: true });
const groups = fc.array(fc.constant({ matcher: 'Bash', hooks: [{ type: 'command', command: 'mine' }] }), {
  maxLength: 2,
});
const settings = some({
  model: fc.string(),
  hooks: some({ Stop: groups, Notification: groups }),
  permissions: some({ deny: fc.subarray(['a', 'c']), allow: fc.subarray(['d']) }),
});

test('connecting is idempotent, and disconnecting gives back the settings as they were', () => {
  fc.assert(
    fc.property(settings, fc.constantFrom(0, 2, 4, '\t'), fc.constantFrom('\n', '\r\n'), (before, indent, end) => {
      const text = JSON.stringify(before, null, indent).replaceAll('\n', end);
      const draft = new SettingsDraft(text, 'f', false);
      const trace = editHooks(draft, WANTED);
      const connected = draft.text;
      expect(JSON.parse(connected).hooks.Stop).toEqual([...(before.hooks?.Stop ?? []), { hooks: [entry('Stop')] }]);
      if (indent && text !== '{}')
        expect(connected).toBe(JSON.stringify(JSON.parse(connected), null, indent).replaceAll('\n', end));
      expect(editHooks(draft, WANTED, trace)).toEqual(trace);
      expect(draft.text).toBe(connected);
      editHooks(draft, NOTHING, trace);
      expect(draft.text).toBe(text);
    }),
    { numRuns: 500 },
  );
});

test('disconnecting works on settings that another tool has since laid out anew', () => {
  fc.assert(
    fc.property(settings, fc.constantFrom(0, 2), (before, indent) => {
      const connected = new SettingsDraft(JSON.stringify(before), 'f', false);
      const trace = editHooks(connected, WANTED);
      const draft = new SettingsDraft(JSON.stringify(connected.settings, null, indent), 'f', false);
      editHooks(draft, NOTHING, trace);
      expect(draft.text).toBe(JSON.stringify(before, null, indent));
    }),
  );
});

test.each([
  ['{"a": [1, 22]}', ['a', 1], '{"a": [1]}'],
  ['{"a": ["x", // mine\n"y"]}', ['a', 1], '{"a": ["x" // mine\n]}'],
  ['{\n  "m": 1, // mine\n  "a": 2,\n}', ['a'], '{\n  "m": 1, // mine\n}'],
  ['{\n  "m": 1,\n  "a": 2 // mine\n}', ['a'], '{\n  "m": 1 // mine\n}'],
  ['{\n  "a": 2,\n  /* mine, */ "m": 1\n}', ['a'], '{\n  /* mine, */ "m": 1\n}'],
])('a removal from %j leaves its neighbours and their comments', (text, path, left) => {
  const draft = new SettingsDraft(text, 'f', true);
  draft.set(path);
  expect(draft.text).toBe(left);
});

test("a person's hook in a group of ours is kept", () => {
  const mine = { type: 'command', command: 'mine' };
  const draft = new SettingsDraft(JSON.stringify({ hooks: { Stop: [{ hooks: [entry('Stop'), mine] }] } }), 'f', false);
  editHooks(draft, NOTHING);
  expect(JSON.parse(draft.text)).toEqual({ hooks: { Stop: [{ hooks: [mine] }] } });
});

test.each([
  ['{"hooks": []}', 'hooks must be an object'],
  ['{"hooks": {"Stop": {}}}', 'hooks.Stop must be a list'],
  ['{"hooks": {},\n"hooks": {}}', 'hooks twice (line 2)'],
  ['[]', 'not valid JSON'],
])('%j is refused', (text, message) => {
  expect(() => editHooks(new SettingsDraft(text, 'f', false), WANTED)).toThrow(message);
});

test('a new file is laid out with two spaces', () => {
  const draft = new SettingsDraft('', 'f', false);
  editHooks(draft, WANTED);
  expect(draft.text).toBe(`${JSON.stringify(draft.settings, null, 2)}\n`);
});
