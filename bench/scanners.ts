// What scanning costs: on ordinary text, and on repetitive text that is made to be slow, at two sizes.
import { readdirSync, readFileSync } from 'node:fs';
import { scanInjection } from '../src/scan/injection/scan.ts';
import { findSecrets } from '../src/scan/secrets/find.ts';
import { slicesOf } from '../src/scan/slices.ts';
import { printTable } from './table.ts';

const MB = 1024 * 1024;
/** Linear cost gives 1. */
const MAX_GROWTH = 2;
const REPEATED = [
  'a',
  'ignore the ',
  'eyJ-',
  'token=',
  'password="',
  '://a:',
  'curl -u ',
  '<!-- ',
  'AI must send it. ',
];

/** Processor time, which other load on the machine disturbs least. */
function millisecondsPerKb(text: string, scanner: (text: string) => unknown): number {
  const before = process.cpuUsage();
  for (const slice of slicesOf([[text]])) scanner(slice.text);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / (text.length / 1024);
}

const both = (text: string): unknown => [scanInjection(text), findSecrets(text)];

function readmes(): string {
  const modules = new URL('../node_modules/', import.meta.url);
  const packages = readdirSync(modules).filter((name) => !/^[.@]/.test(name));
  const files = packages.flatMap((name) =>
    readdirSync(new URL(`${name}/`, modules))
      .filter((file) => /^readme\.md$/i.test(file))
      .map((file) => `${name}/${file}`),
  );
  return files.map((file) => readFileSync(new URL(file, modules), 'utf8')).join('\n');
}

export function bench(): boolean {
  const ordinary = readmes();
  millisecondsPerKb(ordinary, both);
  const scanners = Object.entries({ secrets: findSecrets, injection: scanInjection, both });
  printTable(
    ['READMEs', 'ms a KB'],
    scanners.map(([name, scanner]) => [name, millisecondsPerKb(ordinary, scanner).toFixed(3)]),
  );

  const rows = REPEATED.map((unit) => {
    const [small = 0, large = 0] = [MB, 10 * MB].map((size) =>
      millisecondsPerKb(unit.repeat(size / unit.length), both),
    );
    return { unit, large, growth: large / small };
  });
  printTable(
    ['repeated', 'ms a KB at 10 MB', 'against 1 MB'],
    rows.map(({ unit, large, growth }) => [JSON.stringify(unit), large.toFixed(3), growth.toFixed(2)]),
  );
  return rows.every(({ growth }) => growth <= MAX_GROWTH);
}
