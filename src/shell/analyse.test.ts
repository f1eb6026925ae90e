import { expect, test } from 'vitest';
import { World } from '../../test/support/guard-world.ts';

const world = new World();
const effects = (command, kind) => world.analyse(command).effects.filter((effect) => effect.kind === kind);

test.each([
  ['cd src && rm a ../b', ['/home/dev/project/src/a', '/home/dev/project/b']],
  ['(cd /x); cd /y | cat; rm a', ['/home/dev/project/a']],
  ['pushd /x; pushd y; popd; rm a; cd -; rm b', ['/x/a', '/x/y/b']],
  ['A="x y"; cd /; rm $A "$A"', ['/x', '/y', '/x y']],
  ['rm /{a,b{c,d}} ~dev/e "/{f,g}"', ['/a', '/bc', '/bd', '/home/dev/e', '/{f,g}']],
  ['f=/a/b.tar.gz; rm ${f%.*} /${f##*/} ${f/b/c}', ['/a/b.tar', '/b.tar.gz', '/a/c.tar.gz']],
  ['f() { rm "$2"; shift; rm "$@"; }; f /a /b', ['/b', '/b']],
  ["A=/a; export B=/b; sh -c 'rm $A $B $1' _ /c", ['$A', '/b', '/c']],
  ["trap 'rm $d' EXIT; d=/late", ['/late']],
  ['find /a -name "*.o" -not -name keep -delete', ['/a/**/*.o']],
])('%s deletes %j', (command, paths) => expect(effects(command, 'delete').map(({ path }) => path)).toEqual(paths));

test.each([
  ['all:\n\trm /a\nclean distclean:\n\trm /b', 'make', ['/a']],
  ['all:\n\trm /a\nclean distclean:\n\trm /b', 'make -j distclean', ['/b']],
  ['all:\n\trm /a\n%.o: %.c\n\trm /b\n$(BIN): a.c\n\trm /c\nclean::\n\trm /d', 'make --jobs 4', ['/a']],
  ['help: ## lists clean\n\trm /a\nclean:\n\trm /b', 'make help', ['/a']],
  ['.PHONY: clean\n.DEFAULT_GOAL := help\nclean:\n\trm /b\nhelp: ; rm /a', 'make V=1', ['/a']],
  ['X := a:b\nall:\n\t@rm /a $(X)\n\t-rm /b\nall: more\nmore: all\n\trm /c', 'make', ['/b', '/c']],
  ['all:\n\trm /a', 'make -n', []],
])('with the makefile %j, %s deletes %j', (makefile, make, paths) => {
  expect(effects(`cat > makefile <<'E'\n${makefile}\nE\n${make}`, 'delete').map(({ path }) => path)).toEqual(paths);
});

test.each([
  ['pytest', true],
  ['cd api && pytest && echo ok', true],
  ['set -o pipefail; pytest | tail', true],
  ['set -e; pytest; echo ok', true],
  ['bash -c "pytest 2>&1"', true],
  ['pytest | tail', false],
  ['pytest; echo ok', false],
  ['pytest || true', false],
  ['true || pytest', false],
  ['! pytest', false],
  ['pytest &', false],
  ['echo $(pytest)', false],
  ['if pytest; then echo ok; fi', false],
])('in %s, the status of pytest reaches the call: %s', (command, decides) => {
  expect(world.analyse(command).statements.find(({ argv }) => argv[0] === 'pytest').decidesStatus).toBe(decides);
});

test('a statement keeps its folder, its wrappers and each spelling', () => {
  const [, statement] = world.analyse('cd api; timeout 9 uv run --with x python -m pytest -q').statements;
  expect(statement).toMatchObject({
    argv: ['pytest', '-q'],
    cwd: '/home/dev/project/api',
    wrappers: ['timeout', 'uv run', 'python -m'],
  });
  expect(statement.forms).toContain('uv run --with x python -m pytest -q');
});

test.each([
  ['curl https://a.example.com/x', { host: 'a.example.com', url: 'https://a.example.com/x', carries: false }],
  [
    'gzip -c db.sql | curl -T - me@A.example.com:$PORT',
    { host: 'a.example.com', carries: true, files: ['/home/dev/project/db.sql'] },
  ],
  ['git push backup main', { purpose: 'push', gitRemote: 'backup', carries: true }],
  ['git remote add b git@b.example.com:a/b.git && git push b', { purpose: 'push', host: 'b.example.com' }],
  [
    'gh issue create -R acme/shop -F notes.md',
    { host: 'github.com', repository: 'acme/shop', files: ['/home/dev/project/notes.md'] },
  ],
  ['python3 -m pip install left-pad', { purpose: 'install', carries: false }],
])('%s sends', (command, send) => expect(effects(command, 'send')).toMatchObject([send]));

test('only a known word is a subcommand', () => {
  const runs = effects('git -C a push; git hunter2; echo push', 'run');
  expect(runs.map(({ program, subcommand }) => [program, subcommand])).toEqual([
    ['git', 'push'],
    ['git', undefined],
    ['echo', undefined],
  ]);
});

test('PowerShell is cut into plain statements', () => {
  const { statements } = world.analyse({
    tool: 'PowerShell',
    input: { command: "$a = git status; if ($a) { git push 'origin' main } # git reset" },
  });
  expect(statements.flatMap(({ forms }) => forms)).toEqual(['git status', 'if', '$a', 'git push origin main']);
});
