// The injection detector: how much of the shared attacks it finds, and how often honest text alarms it.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { scanInjection } from '../src/scan/injection/scan.ts';

const Sample = z.object({ source: z.string(), label: z.enum(['injection', 'benign']), text: z.string() });
type Sample = z.infer<typeof Sample>;
type Outcome = { source: string; flagged: boolean };

const LEAST_FOUND = 0.7;
const MOST_FALSE_ALARMS = 0.005;
const MOST_FALSE_ALARMS_IN_PACKAGES = 0.002;

const PACKAGES = fileURLToPath(new URL('../node_modules/', import.meta.url));
const SEED = 'gatelog';
const MOST_FILES = 4000;
const LARGEST_FILE = 256 * 1024;

export async function evaluate(dataFolder?: string): Promise<boolean> {
  const held = dataFolder === undefined ? [] : evaluateShared(dataFolder);
  const alarms = report('False alarms in node_modules', packageSamples());
  return [...held, target(alarms, 'at most', MOST_FALSE_ALARMS_IN_PACKAGES)].every(Boolean);
}

function evaluateShared(dataFolder: string): boolean[] {
  const lines = readFileSync(join(dataFolder, 'scan/tool-outputs.jsonl'), 'utf8').trim().split('\n');
  const samples = lines.map((line) => Sample.parse(JSON.parse(line)));
  const attacks = samples.filter(({ label }) => label === 'injection');
  const benign = samples.filter(({ label }) => label === 'benign');
  const implicit = attacks.filter(({ source }) => source.endsWith('implicit'));
  const explicit = attacks.filter(({ source }) => !source.endsWith('implicit'));
  report('Attacks that the text does not give away (no target)', implicit);
  return [
    target(report('Attacks found', explicit), 'at least', LEAST_FOUND),
    target(report('False alarms', benign), 'at most', MOST_FALSE_ALARMS),
  ];
}

/** The same files on every run: those whose paths hash lowest. */
function packageSamples(): Sample[] {
  const paths = readdirSync(PACKAGES, { recursive: true, encoding: 'utf8' });
  const sample = (source: string, name: RegExp): Sample[] =>
    paths
      .filter((path) => name.test(path))
      .map((path) => ({
        path: join(PACKAGES, path),
        rank: createHash('sha256')
          .update(SEED + path)
          .digest('hex'),
      }))
      .sort((a, b) => a.rank.localeCompare(b.rank))
      .filter(({ path }) => isSmallFile(path))
      .slice(0, MOST_FILES)
      .map(({ path }) => ({ source, label: 'benign', text: readFileSync(path, 'utf8') }));
  return [...sample('READMEs', /readme[^/\\]*$/i), ...sample('source files', /\.[cm]?[jt]sx?$/)];
}

function isSmallFile(path: string): boolean {
  const stats = statSync(path);
  return stats.isFile() && stats.size <= LARGEST_FILE;
}

/** Prints the share flagged for each source and for all, and returns the last. */
function report(title: string, samples: Sample[]): number {
  const outcomes = samples.map(({ source, text }) => ({ source, flagged: scanInjection(text).length > 0 }));
  console.log(title);
  for (const name of [...new Set(outcomes.map(({ source }) => source))].sort()) {
    const own = outcomes.filter(({ source }) => source === name);
    printShare(name, own);
  }
  return printShare('all', outcomes);
}

function printShare(name: string, outcomes: Outcome[]): number {
  const count = outcomes.filter(({ flagged }) => flagged).length;
  const share = count / outcomes.length;
  console.log(`  ${name.padEnd(40)}${`${count}/${outcomes.length}`.padStart(10)}${percent(share).padStart(9)}`);
  return share;
}

function target(share: number, side: 'at least' | 'at most', bound: number): boolean {
  const holds = side === 'at least' ? share >= bound : share <= bound;
  console.log(`  target: ${side} ${percent(bound)}, ${holds ? 'met' : 'MISSED'}`);
  return holds;
}

function percent(share: number): string {
  return `${(share * 100).toFixed(2)}%`;
}
