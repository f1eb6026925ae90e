import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export interface Suite<Entry> {
  name: string;
  load(): Promise<Entry>;
}

/** The files beside a runner that export the function `entry`: those named on the command line, or all. */
export function chosenSuites<Entry>(runnerUrl: string, entry: string): Suite<Entry>[] {
  const folder = fileURLToPath(new URL('.', runnerUrl));
  const declaration = new RegExp(`^export (async )?function ${entry}\\(`, 'm');
  const known = readdirSync(folder)
    .filter((file) => file.endsWith('.ts') && declaration.test(readFileSync(join(folder, file), 'utf8')))
    .map((file) => basename(file, '.ts'))
    .sort();
  const named = process.argv.slice(2);
  const unknown = named.filter((name) => !known.includes(name));
  if (unknown.length) {
    console.error(`There is no ${unknown.join(' or ')}. Choose from: ${known.join(', ')}.`);
    process.exit(2);
  }
  return (named.length ? named : known).map((name) => ({
    name,
    load: async () => (await import(pathToFileURL(join(folder, `${name}.ts`)).href))[entry],
  }));
}

/** Runs each suite under its name. The exit status is 1 if one throws or returns false. */
export async function runSuites<Entry>(suites: Suite<Entry>[], run: (entry: Entry) => unknown): Promise<void> {
  const missed: string[] = [];
  for (const { name, load } of suites) {
    console.log(`\n== ${name}`);
    try {
      if ((await run(await load())) === false) missed.push(name);
    } catch (error) {
      console.error(error);
      missed.push(name);
    }
  }
  console.log(
    `\n${suites.length} ran; ${missed.length ? `missed targets: ${missed.join(', ')}` : 'none missed a target'}.`,
  );
  process.exitCode = missed.length ? 1 : 0;
}
