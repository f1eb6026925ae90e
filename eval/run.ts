// npm run eval [-- NAME...]
// An evaluator is a file here that exports `evaluate(dataFolder)`: it prints its figures and says whether its targets hold.
// One that can run without the shared data declares `evaluate(dataFolder?: string)`, or no parameter.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chosenSuites, runSuites, type Suite } from '../scripts/suites.ts';

type Evaluate = (dataFolder?: string) => Promise<boolean>;

const dataFolder = fileURLToPath(new URL('../../shared/data', import.meta.url));

function needsData({ name }: Suite<Evaluate>): boolean {
  return /function evaluate\(\s*\w+: string\s*[,)]/.test(readFileSync(new URL(`${name}.ts`, import.meta.url), 'utf8'));
}

const suites = chosenSuites<Evaluate>(import.meta.url, 'evaluate');
if (existsSync(dataFolder)) {
  await runSuites(suites, (evaluate) => evaluate(dataFolder));
} else {
  const skipped = suites.filter(needsData).map(({ name }) => name);
  console.log(`There is no ../shared/data. Skipped for want of it: ${skipped.join(', ') || 'none'}.`);
  await runSuites(
    suites.filter(({ name }) => !skipped.includes(name)),
    (evaluate) => evaluate(),
  );
}
