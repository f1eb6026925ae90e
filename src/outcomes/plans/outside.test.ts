import { expect, it } from 'vitest';
import { type Asked, analysed } from '../../../test/support/analysed.ts';
import { newMachine } from '../../../test/support/test-machine.ts';
import { outsideOf } from './outside.ts';

const plan = {
  commands: ['npm test*', 'git commit*'],
  files: ['src/*'],
  web: ['api.invalid'],
  tools: ['mcp__forge__create_pull*'],
};

it.each<[Asked]>([
  ['npm test 2>&1 | tail -5'],
  ['cd src && ls -la; cat a.ts | grep -n x | wc -l'],
  ['git status --short && git -C . diff HEAD~1 && git log --oneline -3 && git branch -a'],
  ['git commit -m "$(cat <<EOF\nFix\nEOF\n)"'],
  ["sed -n '1,5p' README.md; sed -i 's/a/b/' src/a.ts; awk '$1 > 2 {print $2}' log"],
  ['mkdir -p src/new && echo hi > src/new/a.ts && rm src/b.ts'],
  ['npm test > /dev/null'],
  ['bash -c "npm test"'],
  ['curl -d x=1 https://api.invalid/a'],
  ['npx gatelog plan show'],
  ['git branch --list "f*"; git tag -l "v*"; git remote get-url origin; git config user.name; git reflog -5'],
  ['git show-ref; git check-ignore a; command -v node; lsof -i :3000; pgrep node'],
  ['base64 a | paste - b | uniq -c; uniq -f 1 a; xxd -l 16 a; yq .a b.yml; less a'],
  [['Edit', { file_path: 'src/a.ts' }]],
  [['Read', { file_path: 'README.md' }]],
  [['WebFetch', { url: 'https://docs.invalid/' }]],
  [['WebSearch', { query: 'x' }]],
  [['TodoWrite', {}]],
  [['mcp__forge__create_pull_request', {}]],
  [['mcp__forge__get_issue', {}]],
  [['mcp__gatelog__propose_plan', {}]],
])('lets %j run', (asked) => {
  expect(outsideOf(plan, ...analysed(asked))).toBeUndefined();
});

it.each<[Asked, string]>([
  ['npm test && touch marker', 'marker'],
  ['npm test > notes.txt', 'notes.txt'],
  ['npm test $(./other)', 'other'],
  ['echo x > src/../README.md', 'README.md'],
  ['mv README.md src/', 'README.md'],
  ['git push', 'git'],
  ['git branch new', 'git'],
  ['git diff --output=marker', 'git'],
  ['git config user.name Dev', 'git'],
  ['git branch --list -D old', 'git'],
  ['uniq a marker', 'uniq'],
  ['xxd a marker', ''],
  ['yq -i .a=1 b.yml', ''],
  ['./deploy.sh', 'deploy.sh'],
  ['./ls', 'ls'],
  ['bash -c "npm test; make"', 'make'],
  ['node -e 1', 'node'],
  ['find . -name a -delete', 'a change'],
  ['find . -exec make \\;', 'make'],
  ['ls | xargs make', 'make'],
  ['awk \'BEGIN { system("touch marker") }\'', ''],
  ['sed -n "w marker" a', ''],
  ['curl -X DELETE https://other.invalid/a', 'curl'],
  ['curl -d x https://api.invalid https://other.invalid', 'other.invalid'],
  ['curl -o marker https://api.invalid', 'marker'],
  [['Write', { file_path: 'README.md' }], 'README.md'],
  [['mcp__forge__merge_pull_request', {}], 'mcp__forge__merge'],
  [['CronCreate', {}], 'CronCreate'],
])('refuses %j', (asked, what) => {
  expect(outsideOf(plan, ...analysed(asked))).toEqual(expect.stringContaining(what));
});

it('lets a planned command run all of its script', () => {
  const machine = newMachine();
  machine.write('package.json', { scripts: { test: 'tsc && vitest run > out.log', other: 'ls' } });
  expect(outsideOf(plan, ...analysed('npm test', machine.project))).toBeUndefined();
  expect(outsideOf(plan, ...analysed('npm test; npm run other', machine.project))).toBe('the command npm');
});
