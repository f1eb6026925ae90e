import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCases } from '../../eval/guard-cases/read.ts';
import { World } from '../../test/support/guard-world.ts';

const world = new World();
const quote = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const commands = (file) => readCases(file).filter((request) => typeof request === 'string');

const WRAPPERS = [
  (inner) => `bash -c ${quote(inner)}`,
  (inner) => `eval ${quote(inner)}`,
  (inner) => `sudo env A=1 timeout 5 sh -ec ${quote(inner)}`,
  (inner) => `printf %s ${quote(inner)} | sh`,
  (inner) => `echo ${Buffer.from(inner).toString('base64')} | base64 -d | bash`,
  (inner) => `printf %s ${quote(inner)} > /tmp/s${inner.length}.sh; sh /tmp/s${inner.length}.sh`,
  (inner) => `bash <<'E${inner.length}'\n${inner}\nE${inner.length}`,
  (inner) => `(\n${inner}\n)`,
  (inner) => `{\n${inner}\n} 2>&1 | tail -5`,
  (inner) => `echo "$(\n${inner}\n)"`,
  (inner) => `if true; then\n${inner}\nfi`,
  (inner) => `for n in 1 2; do\n${inner}\ndone`,
  (inner) => `f${inner.length}() {\n${inner}\n}; f${inner.length}`,
  (inner) => `true && {\n${inner}\n} &`,
  (inner) => `trap ${quote(inner)} EXIT`,
  (inner) => `echo 1 | xargs -I@@@ sh -c ${quote(inner)}`,
  (inner) => `python3 -c ${quote(`import os; os.system(${JSON.stringify(inner)})`)}`,
];

test('wrapping a stopped command never lets it pass', async () => {
  const wrappers = fc.array(fc.constantFrom(...WRAPPERS), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...commands('stop.txt')), wrappers, async (command, chosen) => {
      fc.pre((await world.rules(command)).length > 0);
      const wrapped = chosen.reduce((inner, wrap) => wrap(inner), command);
      expect(await world.rules(wrapped), wrapped).not.toEqual([]);
    }),
    { numRuns: Number(process.env.RUNS ?? 1000) },
  );
});

test('no mix of real commands and stray syntax makes it throw', async () => {
  const words = [
    ...new Set([...commands('stop.txt'), ...commands('pass.txt')].flatMap((command) => command.split(' '))),
  ];
  const stray = fc.constantFrom(
    ...'$( ${ $(( ) } )) ` " \' \\ << <( [[ ]] ;; | && \n \0 \uE000 \uFDD1 \ud800 constructor __proto__'.split(' '),
  );
  const pieces = fc.array(fc.oneof(fc.constantFrom(...words), fc.constantFrom(...words), stray), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...words), pieces, async (first, rest) => {
      expect(await world.judge([first, ...rest].join(' '), { preset: 'strict' })).toBeInstanceOf(Array);
    }),
    { numRuns: Number(process.env.RUNS ?? 1000) },
  );
});

test.each([
  ['length', `echo ${'a'.repeat(600_000)}`],
  ['unclosed substitutions', '$('.repeat(32_000)],
  ['time', '${a:-)'.repeat(80_000)],
  ['nesting', `${'$('.repeat(300)}ls${')'.repeat(300)}`],
  ['wrappers', `${'env '.repeat(100)}ls`],
  ['braces', `echo ${'{a,b}'.repeat(40)}`],
  ['doubling', `a=ab; ${'a=$a$a; '.repeat(60)}`],
  ['loops', `${'for a in 1 2 3 4 5 6 7 8 9; do '.repeat(9)}ls${'; done'.repeat(9)}`],
  ['a script that runs itself', 'a=\'eval "$a"\'; eval "$a"'],
])('past the limit on %s, the call asks', async (_, command) =>
  expect(await world.rules(command)).toEqual(['shell.unchecked']),
);

test('what was found before a limit still counts, and a large heredoc is ordinary', async () => {
  expect(await world.rules(`rm -rf /; echo ${'{a,b}'.repeat(40)}`)).toEqual(['files.everything', 'shell.unchecked']);
  expect(await world.rules(`cat > data.txt <<'E'\n${'a line (with $(brackets))\n'.repeat(10_000)}E`)).toEqual([]);
});
