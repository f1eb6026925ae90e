import fc from 'fast-check';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { outline } from '../../src/policy/toml-line.ts';
import { ifPossible } from '../../src/system/attempt.ts';
import { mutatedText, runs } from './mutations.ts';

const POLICY = `preset = "strict" # or "balanced"
context = [
  "a = b",
  '[c]',
  ["d"]
]

[[boundary]]
name = "One"
reason = """
Ask first, and see
[handbook]
owner = "the release team"
"""

[[boundary]]
'name' = 'Two'
reason = '''It's "[[boundary]]"'''

[rule."git.force-push"]
response = "ask"

[[contract]]
http.url = "https://example.com/#top"
[contract.http.json]
state = { is = "done" }
`;

test('in any valid TOML, the outline names only what the parser finds', () => {
  const property = fc.property(fc.oneof(fc.constant(POLICY), mutatedText([POLICY])), (text) => {
    const table = ifPossible(() => parse(text));
    const entries = [...outline(text)];
    // A key with an escape in it is no setting, and the outline need not spell it out.
    if (!table || text.includes('\\')) return;
    expect(entries.length).toBeGreaterThan(3);
    for (const { line, path } of entries) {
      expect(
        path.reduce((value, key) => value?.[key], table),
        `line ${line}`,
      ).toBeDefined();
    }
  });
  fc.assert(property, runs(2000));
});
