import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { importTranscripts } from '../../src/evidence/import/import.ts';
import { hookSettings } from '../../src/hosts/registry.ts';
import { transcriptsIn } from '../../src/hosts/transcripts.ts';
import { verifyLedger } from '../../src/ledger/verify.ts';
import { withLedger } from '../../src/ledger/with-ledger.ts';
import { Policies } from '../../src/policy/policies.ts';
import { newHome } from '../support/test-home.ts';
import { TranscriptWriter } from '../support/transcripts.ts';
import { mutatedJson, mutatedText, runs } from './mutations.ts';

afterEach(() => vi.unstubAllEnvs());

test('a damaged transcript costs no sound line after it, and leaves a log that verifies', async () => {
  const home = newHome();
  vi.stubEnv('HOME', home.folder);
  const around = { home, hookSettings, policies: new Policies(home) };
  const { lines, text } = new TranscriptWriter('/nowhere/project', 'SESSION')
    .prompt('Run the tests.')
    .bash('npm test', '3 passing')
    .read('/nowhere/project/a.txt', 'one\ntwo')
    .reply('All 3 tests pass.');
  const damaged = fc.oneof(
    { weight: 4, arbitrary: mutatedJson([lines]).map((each) => each.map((line) => JSON.stringify(line)).join('\n')) },
    { weight: 1, arbitrary: mutatedText([text]) },
  );
  let made = 0;

  await withLedger(home, (ledger) => {
    const property = fc.asyncProperty(damaged, async (given) => {
      const session = `session-${made++}`;
      const path = join(home.folder, `${session}.jsonl`);
      const sound = new TranscriptWriter('/nowhere/project', session, Date.now() - 3_600_000).prompt('Go.').bash('ls');
      const fresh = given.replaceAll('SESSION', session).replace(/(?<="(uuid|id|tool_use_id)":")/g, session);
      writeFileSync(path, `${fresh}\n${sound.reply('Done.').text}`);
      await importTranscripts(await transcriptsIn([path]), { ledger, around });
      const sql = "SELECT count(*) AS calls FROM records WHERE type = 'tool.completed' AND body ->> 'call' = ?";
      expect(ledger.db.get(sql, sound.lines[1].message.content[0].id)).toEqual({ calls: 1 });
    });
    return fc.assert(property, runs(150));
  });
  expect(verifyLedger(home)).toMatchObject({ ok: true });
});
