// Verifying and exporting a log of a million records, and importing transcripts.
import { generateKeyPairSync, sign, verify } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { bundleText } from '../src/ledger/query-bundles.ts';
import { withSignedLog } from '../src/ledger/signed-log.ts';
import { verifyBundle } from '../src/proof/verify-bundle.ts';
import type { Home } from '../src/system/home.ts';
import { Machine } from '../test/support/machine.ts';
import { outputOf } from '../test/support/process.ts';
import { TranscriptWriter } from '../test/support/transcripts.ts';
import { largeLedger, sessionId } from './large-ledger.ts';
import { median, timeEach } from './statistics.ts';
import { printTable } from './table.ts';

const RECORDS = 1_000_000;
const TRANSCRIPT_BYTES = 100e6;
const SOURCES = fileURLToPath(new URL('../src', import.meta.url));
const REPORT_USAGE = 'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));';

interface Run {
  answer: { records: number };
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

/** The built CLI, from its start to its exit. */
async function measure(machine: Machine, ...args: string[]): Promise<Run> {
  const node = ['--require', machine.write('~/usage.cjs', REPORT_USAGE), machine.cli];
  const started = performance.now();
  const finished = await machine.run(process.execPath, [...node, ...args, '--json'], { timeoutMs: 600_000 });
  const seconds = (performance.now() - started) / 1000;
  const answer = JSON.parse(outputOf(finished, args.join(' ')));
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(finished.stderr);
  return { answer, seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1000 };
}

async function signaturesPerSecond(): Promise<number> {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const message = Buffer.alloc(400);
  const signature = sign(null, message, privateKey);
  return 1000 / median(await timeEach(3000, () => verify(null, message, publicKey, signature)));
}

async function exportSession(home: Home): Promise<{ ms: number; records: number }> {
  const bundle = (): Promise<string> =>
    withSignedLog(home, (log) => text(bundleText(log, { kind: 'session', session: sessionId(0) })));
  const found = verifyBundle(await bundle());
  if (!found.ok) throw new Error(found.fault.message);
  return { ms: median(await timeEach(9, bundle)), records: found.records };
}

/** Sessions that read, search, edit and test Gatelog's own sources. Every line is one that has to be judged. */
function writeTranscripts(machine: Machine): number {
  const names = readdirSync(SOURCES, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /(?<!test)\.ts$/.test(name),
  );
  let bytes = 0;
  for (let step = 0; bytes < TRANSCRIPT_BYTES; ) {
    const past = new TranscriptWriter(machine.project, undefined, Date.now() - 1e10 + step * 1e4);
    for (let turn = 0; turn < 40; turn++) {
      past.prompt('Find out why this fails, and fix it.');
      for (let file = 0; file < 3; file++) {
        const name = names[step++ % names.length] ?? '';
        const [filePath, source] = [join(machine.project, name), readFileSync(join(SOURCES, name), 'utf8')];
        const [oldString, newString] = [source.slice(200, 400), source.slice(200, 450)];
        past.bash(`rg -n export ${name}`, source.match(/^export.*/gm)?.join('\n')).read(filePath, source);
        const edited = { filePath, oldString, newString, originalFile: source };
        past.call('Edit', { file_path: filePath, old_string: oldString, new_string: newString }, 'Updated.', edited);
      }
      past
        .bash('npm test', ' Test Files  12 passed (12)\n      Tests  140 passed (140)')
        .reply('Fixed. The tests pass.');
    }
    machine.write(`~/.claude/projects/project/${past.session}.jsonl`, past.text);
    bytes += Buffer.byteLength(past.text);
  }
  return bytes;
}

export async function bench(): Promise<boolean> {
  const [home, machine] = [await largeLedger(RECORDS), new Machine()];
  try {
    const signatures = await signaturesPerSecond();
    const verified = await measure(machine, 'verify', '--home', home.folder);
    const session = await exportSession(home);
    const exported = await measure(machine, 'export', '--home', home.folder, '-o', 'log.json');
    const checked = await measure(machine, 'verify', 'log.json');
    const megabytes = writeTranscripts(machine) / 1e6;
    const imported = await measure(machine, 'import');
    const row = (name: string, { seconds, cpuSeconds, megabytes }: Run, records = RECORDS): (string | number)[] => [
      name,
      seconds,
      cpuSeconds,
      records / seconds,
      megabytes,
    ];
    printTable(
      ['', 'seconds', 'CPU seconds', 'records/s', 'peak MB'],
      [
        row('verify', verified),
        row('export', exported),
        row('verify FILE', checked),
        row('import', imported, imported.answer.records),
      ],
    );
    const [rate, importRate] = [verified.answer.records / verified.seconds, megabytes / imported.seconds];
    console.log(
      `verify runs at ${(rate / signatures).toFixed(1)} times the Ed25519 rate of ${signatures.toFixed(0)} a second.`,
    );
    console.log(`One session of ${session.records} records exports in ${session.ms.toFixed(0)} ms.`);
    console.log(`import reads ${importRate.toFixed(1)} MB a second, of ${megabytes.toFixed(0)} MB.`);
    return rate >= Math.min(75_000, 5 * signatures) && verified.megabytes < 200 && session.ms < 200 && importRate >= 30;
  } finally {
    await machine.dispose();
  }
}
