// Verifying and exporting a log of a million records, and importing transcripts.
import { generateKeyPairSync, sign, verify } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { bundleText } from '../src/ledger/query-bundles.ts';
import { withSignedLog } from '../src/ledger/signed-log.ts';
import { verifyBundle } from '../src/proof/verify-bundle.ts';
import type { Home } from '../src/system/home.ts';
import { Machine } from '../test/support/machine.ts';
import { outputOf } from '../test/support/process.ts';
import { largeLedger, sessionId } from './large-ledger.ts';
import { median, timeEach } from './statistics.ts';
import { printTable } from './table.ts';
import { writeDenseTranscripts, writeHostTranscripts } from './transcripts.ts';

const RECORDS = 1_000_000;
// On Linux, `maxRSS` starts from that of the parent process.
const REPORT_USAGE = `process.on('exit', () => {
  const status = process.platform === 'linux' && require('fs').readFileSync('/proc/self/status', 'utf8');
  console.error(JSON.stringify({ ...process.resourceUsage(), ...(status && { maxRSS: Number(/VmHWM:\\s*(\\d+)/.exec(status)[1]) }) }));
});`;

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

async function importRun(write: (machine: Machine) => number | Promise<number>): Promise<Run & { read: number }> {
  const machine = new Machine();
  try {
    const read = (await write(machine)) / 1e6;
    return { ...(await measure(machine, 'import')), read };
  } finally {
    await machine.dispose();
  }
}

export async function bench(): Promise<boolean> {
  const [home, machine] = [await largeLedger(RECORDS), new Machine()];
  try {
    const signatures = await signaturesPerSecond();
    const verified = await measure(machine, 'verify', '--home', home.folder);
    const session = await exportSession(home);
    const exported = await measure(machine, 'export', '--home', home.folder, '-o', 'log.json');
    const checked = await measure(machine, 'verify', 'log.json');
    const imports = {
      "the host's transcripts": await importRun(writeHostTranscripts),
      'events alone': await importRun(writeDenseTranscripts),
    };
    const row = (name: string, { seconds, cpuSeconds, megabytes }: Run, records = RECORDS): (string | number)[] => [
      name,
      seconds,
      cpuSeconds,
      records / seconds,
      megabytes,
    ];
    const importRows = Object.entries(imports).map(([name, run]) => row(`import, ${name}`, run, run.answer.records));
    printTable(
      ['', 'seconds', 'CPU seconds', 'records/s', 'peak MB'],
      [row('verify', verified), row('export', exported), row('verify FILE', checked), ...importRows],
    );
    const rate = verified.answer.records / verified.seconds;
    console.log(
      `verify runs at ${(rate / signatures).toFixed(1)} times the Ed25519 rate of ${signatures.toFixed(0)} a second.`,
    );
    console.log(`One session of ${session.records} records exports in ${session.ms.toFixed(0)} ms.`);
    for (const [name, { read, seconds }] of Object.entries(imports)) {
      console.log(`import reads ${(read / seconds).toFixed(1)} MB a second of ${name} (${read.toFixed(0)} MB).`);
    }
    const importsHold = Object.values(imports).every(({ read, seconds }) => read / seconds >= 30);
    return rate >= Math.min(75_000, 5 * signatures) && verified.megabytes < 200 && session.ms < 200 && importsHold;
  } finally {
    await machine.dispose();
  }
}
