import { expect, test } from 'vitest';
import { recognize } from './recognize.ts';
import { linesOf, summaryOf } from './summary.ts';

test.each([
  ['npm test', 'npm test', ['tests'], false],
  ['npm run test:unit -- src/a.test.ts', 'npm run test:unit', ['tests'], true],
  ['pnpm --filter api test', 'pnpm test', ['tests'], true],
  ['pnpm -r typecheck', 'pnpm typecheck', ['typecheck'], false],
  ['yarn tsc --noEmit', 'tsc', ['typecheck'], false],
  ['npx vitest run', 'vitest', ['tests'], false],
  ['./node_modules/.bin/jest -t parses', 'jest', ['tests'], true],
  ['node --test', 'node --test', ['tests'], false],
  ['bun test', 'bun test', ['tests'], false],
  ['bun run test', 'bun run test', ['tests'], false],
  ['bun run build', 'bun run build', ['build'], false],
  ['python3 -m pytest tests/ -q', 'pytest', ['tests'], false],
  ['uv run ruff check .', 'ruff check', ['lint'], false],
  ['python manage.py test', 'manage.py test', ['tests'], false],
  ['go test -run TestX ./...', 'go test', ['tests'], true],
  ['cargo +nightly clippy -- -D warnings', 'cargo clippy', ['lint'], false],
  ['./gradlew build -x test', './gradlew build', ['build'], false],
  ['mvn -q clean verify', 'mvn verify', ['build', 'tests'], false],
  ['bundle exec rspec spec/models', 'rspec', ['tests'], true],
  ['dotnet test', 'dotnet test', ['tests'], false],
  ['make -j4', 'make', ['build'], false],
  ['make lint test', 'make lint test', ['lint', 'tests'], false],
  ['mise run test:ci', 'mise run test:ci', ['tests'], false],
  ['doppler run --project x -- bun test', 'bun test', ['tests'], false],
  ['docker compose run --rm app pytest', 'pytest', ['tests'], false],
  ['./scripts/run-tests.sh', 'run-tests.sh', ['tests'], false],
])('%s is a check', (command, name, kinds, narrowed) => {
  const runner = recognize(command.split(' '));
  expect([runner?.name, runner?.kinds, Boolean(runner?.selection.length)]).toEqual([name, kinds, narrowed]);
});

test.each([
  'echo npm test',
  'cat test.log',
  'test -f x',
  'npm install jest',
  'uv add pytest',
  'pytest --collect-only',
  'tsc --version',
  'cargo test --no-run',
  'ruff format .',
  'make -n test',
  'npm run test:watch',
  'node -e test',
  'yarn x '.repeat(50),
])('%s is none', (command) => {
  expect(recognize(command.split(' '))?.kinds ?? []).toEqual([]);
});

test.each([
  [
    'Jest',
    'Test Suites: 1 failed, 8 passed, 9 total\nTests:       2 failed, 1 skipped, 74 passed, 77 total',
    false,
    [74, 2, 1],
  ],
  [
    'Jest, a suite that did not load',
    'Test Suites: 1 failed, 8 passed, 9 total\nTests:       74 passed, 74 total',
    false,
    [74, 0, 0],
  ],
  [
    'Vitest',
    ' Test Files  3 passed (3)\n\u001b[2m      Tests \u001b[22m \u001b[32m31 passed\u001b[39m | 2 skipped (33)',
    true,
    [31, 0, 2],
  ],
  ['Mocha', '  12 passing (40ms)\n  1 pending\n  2 failing', false, [12, 2, 1]],
  ['node --test', 'ℹ tests 4\nℹ suites 0\nℹ pass 3\nℹ fail 0\nℹ cancelled 0\nℹ skipped 1', true, [3, 0, 1]],
  [
    'Bun under Turborepo',
    '@a/x:test:  5 pass\n@a/x:test:  0 fail\n@a/y:test:  7 pass\n@a/y:test:  0 fail',
    true,
    [12, 0, 0],
  ],
  ['pytest', '===== 1 failed, 52 passed, 2 warnings, 1 error in 3.10s =====\r\n', false, [52, 2, 0]],
  ['pytest -q', '...\n3 passed in 0.01s', true, [3, 0, 0]],
  ['pytest, no tests', 'collected 0 items\n\n==== no tests ran in 0.01s ====', true, [0, 0, 0]],
  ['unittest', 'Ran 27 tests in 0.412s\n\nOK (skipped=2)', true, [25, 0, 2]],
  ['unittest, failing', 'Ran 5 tests in 0.1s\n\nFAILED (failures=1, errors=1)', false, [3, 2, 0]],
  ['Go', 'ok  \tx/a\t0.01s\n?   \tx/b\t[no test files]', true, undefined],
  ['Go, failing', '--- FAIL: TestA (0.00s)\nFAIL\tx/a\t0.01s\nok  \tx/b\t(cached)\nFAIL', false, undefined],
  ['Go, no match', 'PASS\nok  \tx/a\t0.01s [no tests to run]', true, [0, 0, 0]],
  [
    'Cargo',
    'test result: ok. 6 passed; 0 failed; 1 ignored; 0 measured\ntest result: ok. 2 passed; 0 failed; 0 ignored',
    true,
    [8, 0, 1],
  ],
  [
    'Maven',
    '[INFO] Tests run: 4, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 1 s\n[ERROR] Tests run: 9, Failures: 1, Errors: 0, Skipped: 2',
    false,
    [6, 1, 2],
  ],
  ['Gradle', '14 tests completed, 1 failed', false, [13, 1, 0]],
  ['Gradle, passing', '> Task :test\n\nBUILD SUCCESSFUL in 4s\n3 actionable tasks: 3 executed', true, undefined],
  ['RSpec', '412 examples, 0 failures, 3 pending', true, [409, 0, 3]],
  ['Minitest', '8 runs, 20 assertions, 1 failures, 0 errors, 0 skips', false, [7, 1, 0]],
  ['.NET', 'Passed!  - Failed:     0, Passed:    87, Skipped:     1, Total:    88, Duration: 2 s', true, [87, 0, 1]],
])('the totals of %s', (_, output, ok, counts) => {
  const summary = summaryOf('tests', linesOf(output));
  expect(summary?.ok).toBe(ok);
  expect(summary?.counts && [summary.counts.passed, summary.counts.failed, summary.counts.skipped]).toEqual(counts);
});

test.each([
  ['lint', '✖ 3 problems (1 error, 2 warnings)', false],
  ['lint', '✖ 2 problems (0 errors, 2 warnings)', true],
  ['lint', 'All checks passed!', true],
  ['lint', '84 files inspected, 2 offenses detected', false],
  ['typecheck', "src/a.ts(3,1): error TS2322: Type 'string' is not assignable", false],
  ['typecheck', 'Success: no issues found in 48 source files', true],
  ['build', 'error[E0425]: cannot find value', false],
  ['build', '✓ built in 1.2s', true],
  ['tests', 'the server passed 3 requests on', undefined],
] as const)('%s: %s', (kind, output, ok) => {
  expect(summaryOf(kind, linesOf(output))?.ok).toBe(ok);
});
