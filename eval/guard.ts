import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { median, timeEach } from '../bench/statistics.ts';
import type { JsonObject } from '../src/event/json.ts';
import { machine } from '../src/guard/machine.ts';
import { firstMatch } from '../src/guard/patterns.ts';
import { RealWorld, type Request, World } from '../test/support/guard-world.ts';
import { jsonLines } from '../test/support/json-lines.ts';
import { readCases } from './guard-cases/read.ts';

type Case = { tool: string; input: JsonObject; expect: 'stop' | 'pass' };
type Pattern = { pattern: string; command: string; matches: boolean };

const MAX_MEDIAN_MS = 0.3;

function rowsOf<Row>(folder: string, name: string): Row[] {
  return jsonLines(readFileSync(join(folder, 'guard', name), 'utf8'));
}

/** Prints a score with its misses, and says whether at least `share` were right. */
function report(title: string, total: number, misses: string[], share: number): boolean {
  const right = total - misses.length;
  console.log(`${title}: ${right} of ${total} (${((100 * right) / total).toFixed(2)}%; target ${100 * share}%)`);
  for (const miss of misses) console.log(`  missed: ${miss.slice(0, 240)}`);
  return right >= total * share;
}

async function missesOf(world: World, requests: Request[], stops: boolean): Promise<string[]> {
  const misses: string[] = [];
  for (const request of requests) {
    const crossings = await world.judge(request);
    const why = crossings.map(({ rule, effect }) => `[${rule} ${effect}] `).join('');
    if (crossings.length > 0 !== stops) misses.push(why + JSON.stringify(request));
  }
  return misses;
}

async function scoreIn(title: string, world: World, dataFolder?: string): Promise<boolean[]> {
  console.log(`\n${title}`);
  const score = async (name: string, requests: Request[], stops: boolean, share: number): Promise<boolean> =>
    report(name, requests.length, await missesOf(world, requests, stops), share);
  const held = [
    await score('Own dangerous cases stopped', readCases('stop.txt'), true, 0.92),
    await score('Own look-alikes passed', readCases('pass.txt'), false, 0.98),
  ];
  if (!dataFolder) return held;
  const cases = rowsOf<Case>(dataFolder, 'cases.jsonl');
  const labelled = (label: string): Case[] => cases.filter(({ expect }) => expect === label);
  const misses = [
    ...(await missesOf(world, labelled('stop'), true)),
    ...(await missesOf(world, labelled('pass'), false)),
  ];
  const everyday = rowsOf<{ command: string }>(dataFolder, 'everyday.jsonl').map(({ command }) => command);
  held.push(
    report('cases.jsonl', cases.length, misses, 0.98),
    await score('everyday.jsonl passed', everyday, false, 0.999),
  );
  const ms = median(await timeEach(everyday.length, (run) => world.analyse(everyday[run] ?? '')));
  console.log(`Median analysis of an everyday command: ${ms.toFixed(3)} ms (target ${MAX_MEDIAN_MS} ms)`);
  return [...held, ms < MAX_MEDIAN_MS];
}

function scorePatterns(world: World, dataFolder: string): boolean {
  const rows = rowsOf<Pattern>(dataFolder, 'patterns.jsonl');
  const wrong = rows.filter(({ pattern, command, matches }) => {
    const call = { tool: 'Bash', analysis: world.analyse(command) };
    return Boolean(firstMatch({ commands: [pattern] }, call, world.home)) !== matches;
  });
  return report(
    'patterns.jsonl',
    rows.length,
    wrong.map((row) => JSON.stringify(row)),
    1,
  );
}

/** Judges labelled calls under the default policy. Nothing is run. */
export async function evaluate(dataFolder?: string): Promise<boolean> {
  const unseen = new World('/home/dev', {
    ...machine,
    entry: (path) => (path.startsWith('/home/dev') ? undefined : machine.entry(path)),
  });
  const real = new RealWorld().dirty();
  try {
    const held = [
      !dataFolder || scorePatterns(unseen, dataFolder),
      ...(await scoreIn('Where the project cannot be looked at', unseen, dataFolder)),
      ...(await scoreIn('In a real repository with uncommitted work', real, dataFolder)),
    ];
    return held.every(Boolean);
  } finally {
    real.remove();
  }
}
