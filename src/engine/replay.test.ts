import { expect, test } from 'vitest';
import { firstMatch } from '../guard/patterns.ts';
import { recall } from '../guard/replay.ts';
import { STARTERS } from '../guard/starters.ts';
import { analyseCommand } from '../shell/analyse.ts';
import { callDetails } from './call-details.ts';

const machine = { entry: () => undefined, list: () => [], text: () => undefined };
const analyse = (command) => analyseCommand(command, { machine, cwd: '/p', home: '/h', temp: '/tmp' });
const recalled = (command, patterns, kept = {}) =>
  recall(
    { tool: 'Bash', class: 'shell', details: { cwd: '/p', ...callDetails(analyse(command)), ...kept } },
    '/h',
  )(patterns);

test.each([
  ['git push origin main', { commands: ['git push*'] }, 'matched'],
  ['git push origin main', { commands: ['git push*main*'] }, 'unknown'],
  ['git status', { commands: ['git push*main*'] }, 'missed'],
  ['ls', { commands: ['sudo *', 'git *'] }, 'missed'],
  ['sudo ls', { commands: ['sudo *'] }, 'unknown'],
  ['ls', { commands: ['*--force*'] }, 'unknown'],
  ['cat .env', { files: ['.env*'] }, 'matched'],
  ['cat notes', { files: ['.env*'] }, 'missed'],
  ['curl https://api.example.com/v1', { web: ['*.example.com'] }, 'matched'],
  ['curl https://api.example.com/v1', { web: ['https://api.example.com/v2*'] }, 'unknown'],
  ['curl https://example.org/v2', { web: ['api.example.com/v2*'] }, 'missed'],
])('%s against %o is %s', (command, patterns, expected) => {
  expect(recalled(command, patterns)).toBe(expected);
});

test('the kept text settles it, and with no details only the tool does', () => {
  const patterns = { commands: ['git push*main*'] };
  expect(recalled('git push origin main', patterns, { command: 'git push origin main' })).toBe('matched');
  expect(recalled('git push origin x', patterns, { command: 'git push origin x' })).toBe('missed');
  expect(recall({ tool: 'Bash', class: 'shell' }, '/h')(patterns)).toBe('unknown');
  expect(recall({ tool: 'Read', class: 'fs_read' }, '/h')(patterns)).toBe('missed');
  expect(recall({ tool: 'Read', class: 'fs_read' }, '/h')({ tools: ['Re*'] })).toBe('matched');
});

test('a sure answer is always the one that the guard would have given', () => {
  const commands = `git -C x push origin main|sudo -u a git push|npx vercel --prod|uv run pytest -x|python3 -m pytest
    |./bin/deploy.sh prod|bash -c "npm publish"|npm run deploy:prod|kubectl -n prod apply -f a|yarn npm publish|rg x
    |timeout 3 make deploy-prod|gcloud run deploy a|pnpm exec wrangler deploy|env A=1 terraform apply|docker push a
    |curl http://a.example:8080/x|gh release create v1|mvn -q deploy|bundle exec kamal deploy`.split(/\s*\|/);
  const own = 'sudo *|npx *|uv run*|python3 -m*|git -C*|./bin/deploy.sh*|/bin/rg*|rg|rg x|gi*|env *|pnpm exec*|*'.split(
    '|',
  );
  const all = [...own, ...Object.values(STARTERS).flatMap((each) => each.commands)].map((each) => ({
    commands: [each],
  }));
  for (const patterns of [...all, { web: ['a.example:8080'] }, { web: ['a.example:80'] }]) {
    for (const command of commands) {
      const truth = firstMatch(patterns, { tool: 'Bash', analysis: analyse(command) }, '/h') ? 'matched' : 'missed';
      expect([truth, 'unknown'], `${command} against ${JSON.stringify(patterns)}`).toContain(
        recalled(command, patterns),
      );
    }
  }
});
