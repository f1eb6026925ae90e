import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Engine } from '../../src/engine/engine.ts';
import { answerHook } from '../../src/hosts/answer.ts';
import { HOSTS, hookSettings } from '../../src/hosts/registry.ts';
import { verifyLedger } from '../../src/ledger/verify.ts';
import { homeAt } from '../../src/system/home.ts';
import { teamLink } from '../../src/team/device/link.ts';
import { capturedPayloads } from '../support/payloads.ts';
import { newHome } from '../support/test-home.ts';
import { mutatedJson, mutatedText, runs } from './mutations.ts';

afterEach(() => vi.unstubAllEnvs());

test.each(HOSTS)('any near miss of a payload of $title is sealed and answered, and the log verifies', async (host) => {
  const { folder } = newHome();
  vi.stubEnv('HOME', folder);
  const home = homeAt(join(folder, '.gatelog'));
  const engine = new Engine(home, { hookSettings, team: teamLink(home) });
  const samples = capturedPayloads(host.name).map((payload) => ({ ...payload, transcript_path: join(folder, 't') }));
  const texts = fc.oneof(
    { weight: 4, arbitrary: mutatedJson(samples).map((payload) => JSON.stringify({ ...payload, cwd: folder })) },
    { weight: 1, arbitrary: mutatedText(samples.map((payload) => JSON.stringify({ ...payload, cwd: folder }))) },
  );
  const ledger = engine.keeper.ready();

  const property = fc.asyncProperty(texts, async (text) => {
    const size = ledger.size();
    const reply = await answerHook(engine, { host, bytes: Buffer.from(text) });
    expect(reply).not.toMatch(/"(allow|approve)"|failed within|check failed|cannot write/);
    expect(reply).not.toMatch(/Cannot read prop|is not (a function|iterable)/);
    // A batch is news only for its calls that never ran.
    if (!text.includes('PostToolBatch')) expect(ledger.size()).toBeGreaterThan(size);
  });
  await fc.assert(property, runs(400)).finally(() => engine.keeper.finish());
  expect(verifyLedger(home)).toMatchObject({ ok: true });
});
