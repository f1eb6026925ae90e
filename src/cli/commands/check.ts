import type { Command } from 'commander';
import { type Crossing, interrupts } from '../../event/decision.ts';
import type { Analysis, Effect, Statement } from '../../event/effect.ts';
import { plain } from '../../event/words.ts';
import { dryRun } from '../../guard/dry-run.ts';
import { effectTarget } from '../../guard/effect-target.ts';
import { hookSettings } from '../../hosts/registry.ts';
import { policiesHere } from '../../session/here.ts';
import { locate } from '../../session/locate.ts';
import type { Home } from '../../system/home.ts';
import { homeOf, jsonOption } from '../options.ts';
import { columns, print, printAside, printJson, styled } from '../output.ts';
import { EXIT } from '../report-error.ts';

const effectRow = (effect: Effect): string[] => [
  effect.kind,
  effectTarget(effect),
  effect.remote ? `on ${effect.remote}` : '',
];

function statementRow({ argv, wrappers = [], script }: Statement): string[] {
  return [argv.join(' '), wrappers.length ? `through ${wrappers.join(', ')}` : '', script ? `in ${script}` : ''];
}

function section(title: string, rows: string[][]): string[] {
  const lines = rows.length ? columns(rows.map((row) => row.map(plain))) : ['none'];
  return [styled('bold', title), ...lines.map((line) => `  ${line}`), ''];
}

function explain({ statements, effects }: Analysis, crossings: Crossing[], decision: string): void {
  const rules = crossings.flatMap(({ rule, response, reason, safer }) => [
    [response, rule, reason],
    ...(safer ? [['', '', `Safer: ${safer}`]] : []),
  ]);
  print(
    ...section('Statements', statements.map(statementRow)),
    ...section('Effects', effects.map(effectRow)),
    ...section('Rules', rules),
    `${styled('bold', 'Decision:')} ${decision}`,
  );
}

async function check(home: Home, command: string, json?: boolean): Promise<void> {
  const cwd = process.cwd();
  const { policy, sources } = await policiesHere(home);
  for (const { error } of sources) if (error) printAside(`${error} Its last good text is in force.`);
  const place = locate(home, { start: cwd, cwd }, hookSettings);
  const { analysis, rules, decision, wouldHave } = await dryRun(command, cwd, place, policy);
  if (json) printJson({ decision, wouldHave, rules, ...analysis });
  else explain(analysis, rules, wouldHave ? `watch (${wouldHave}, but for the observe preset)` : decision);
  if (decision !== 'pass' && interrupts(decision)) process.exitCode = EXIT.no;
}

export function define(command: Command): void {
  command
    .description('show what a shell command would do here and what the guard would answer, without running it')
    .argument('<command>', 'the whole command, in quotes')
    .showHelpAfterError("Give the whole command in quotes, as in: gatelog check 'git push origin main'")
    .addOption(jsonOption())
    .action((text: string, { json }: { json?: boolean }) => check(homeOf(command), text, json));
}
