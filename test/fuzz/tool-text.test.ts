// What agents and their tools write: patches, runners' summaries, scripts and JSON that is read back.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { callOf } from '../../src/hosts/codex/tools.ts';
import { parseJson } from '../../src/outcomes/readers/content.ts';
import { CHECK_KINDS } from '../../src/scan/runners/runner.ts';
import { linesOf, summaryOf } from '../../src/scan/runners/summary.ts';
import { redact } from '../../src/scan/secrets/redact.ts';
import { ifPossible } from '../../src/system/attempt.ts';
import { analysed } from '../support/analysed.ts';
import { mutatedText, oddText, runs } from './mutations.ts';

const PATCH = '*** Update File: a.txt\n*** Move to: b.txt\n@@\n-old\n+new\n*** Delete File: c.txt';

test('nothing before or after a header of a patch hides its file', () => {
  const header = fc.constantFrom('Add File', 'Update File', 'Delete File', 'Move to');
  const [noise, end] = [mutatedText([PATCH]), fc.constantFrom('\n', '\r\n', ' \n')];
  const property = fc.property(noise, header, end, noise, (before, verb, eol, after) => {
    const command = `*** Begin Patch\n${before}\n*** ${verb}: config/.env${eol}${after}\n*** End Patch`;
    const { action } = callOf({ tool_name: 'apply_patch', tool_input: { command } }).call;
    expect(action.files.map(({ path }) => path)).toContain('config/.env');
  });
  fc.assert(property, runs(500));
});

const SUMMARIES = [
  ' Test Files  1 failed | 2 passed (3)\n      Tests  2 failed | 10 passed (12)',
  'Tests:       1 skipped, 7 passed, 8 total',
  '===== 1 failed, 4 passed, 2 skipped in 0.12s =====',
  'test result: ok. 5 passed; 0 failed; 1 ignored; 0 measured',
  'Ran 6 tests in 0.003s\n\nFAILED (failures=1, errors=2)',
  'Tests run: 9, Failures: 1, Errors: 0, Skipped: 2',
  '# tests 4\n# pass 4\n# fail 0',
  '12 examples, 1 failure, 2 pending',
  '  3 passing (5ms)\n  1 failing',
  'ok  \texample.com/a\t0.01s\n--- FAIL: TestB\nFAIL\texample.com/b\t0.02s',
  'src/a.ts(1,2): error TS2322: no\nFound 1 error in src/a.ts:1',
];

test("a runner's mangled summary gives whole counts, and never a success beside a failure", () => {
  const property = fc.property(fc.array(mutatedText(SUMMARIES), { maxLength: 3 }), (outputs) => {
    for (const kind of CHECK_KINDS) {
      const { ok, counts } = summaryOf(kind, linesOf(outputs.join('\n'))) ?? {};
      const { parts = [], ...totals } = counts ?? {};
      for (const count of [...parts, ...Object.values(totals)])
        expect(Number.isInteger(count) && count >= 0).toBe(true);
      if (counts?.failed) expect(ok).toBe(false);
    }
  });
  fc.assert(property, runs(1500));
});

test('no mangled PowerShell or inline script makes the analysis throw', () => {
  const script = mutatedText([
    'Get-Content -Path "a b.txt" | Out-File $env:TEMP\\c.txt; if ($x) { Copy-Item @(\'a\', "b") -Destination d }',
    "import os, pathlib\nfor n in ['a', f'{b}/c']:\n  open(os.path.join(n, 'd'), 'w').write(\"\"\"e\"\"\")",
    "const fs = require('fs'); /* a */ fs.writeFileSync(`${a}/b`, JSON.stringify({ c: [/d/g] }));",
  ]);
  const program = fc.constantFrom('pwsh -Command', 'python3 -c', 'node -e', 'ruby -e', 'perl -e');
  const property = fc.property(program, script, (start, text) => {
    const [, { analysis }] = analysed(`${start} '${text.replaceAll("'", "'\\''")}'`);
    expect(analysis.statements.length).toBeGreaterThan(0);
  });
  fc.assert(property, runs(1000));
});

test('JSON that is read back differs from the standard only in its long integers', () => {
  const property = fc.property(
    mutatedText(['{"id":12345678901234567890,"a\\"":["1234567890123456",-1.5e3]}']),
    (text) => {
      const standard = ifPossible(() => JSON.parse(text));
      const asNumbers = (value) =>
        JSON.stringify(value, (_, each) => (/^-?\d{16,}$/.test(typeof each === 'string' ? each : '') ? +each : each));
      expect(asNumbers(parseJson(text))).toBe(asNumbers(standard));
    },
  );
  fc.assert(property, runs(1000));
});

test('no text around it keeps a password from being redacted', () => {
  const password = ['k8Qz', 'v3Lp', 'x7Wm'].join('');
  const holder = fc.constantFrom(`https://me:${password}@a.test/`, `--password=${password}`, `DB_TOKEN=${password}`);
  const property = fc.property(oddText, holder, oddText, (before, text, after) => {
    expect(redact(`run a${before}b ${text} ${after}`)).not.toContain(password);
  });
  fc.assert(property, runs(500));
});
