import type { Command } from 'commander';
import type { Call } from '../../event/call.ts';
import { type Crossing, interrupts } from '../../event/decision.ts';
import type { Analysis, Effect, Statement } from '../../event/effect.ts';
import { plain } from '../../event/words.ts';
import { analyseCall } from '../../guard/analyse-call.ts';
import { crossedBoundaries } from '../../guard/boundaries.ts';
import { rank } from '../../guard/ladder.ts';
import { judgeEffects } from '../../guard/rules/judge.ts';
import { hookSettings } from '../../hosts/registry.ts';
import { policiesHere } from '../../session/here.ts';
import { locate } from '../../session/locate.ts';
import type { Home } from '../../system/home.ts';
import { homeOf, jsonOption } from '../options.ts';
import { columns, print, printJson, styled } from '../output.ts';
import { EXIT } from '../report-error.ts';

function targetOf(effect: Effect): string {
  switch (effect.kind) {
    case 'run':
      return `${effect.program} ${effect.subcommand ?? ''}`;
    case 'send': {
      const along = [...(effect.files ?? []), ...(effect.secrets ?? [])].join(', ') || (effect.carries && 'data');
      return `${effect.host ?? effect.gitRemote ?? effect.purpose ?? 'an unknown host'}${along ? `, with ${along}` : ''}`;
    }
    case 'discard':
      return `${effect.what} ${effect.ref ? `${effect.ref} ` : ''}in ${effect.repository}`;
    case 'destroy':
      return effect.resource;
    case 'reveal':
      return effect.secret;
    case 'evaluate':
      return `code from ${effect.from}`;
    case 'signal':
      return effect.target;
    case 'control':
      return effect.command;
    case 'name':
      return effect.path;
    default: {
      const notes = [effect.change, effect.recursive && 'recursive', effect.shown && 'shown']
        .filter(Boolean)
        .join(', ');
      return notes ? `${effect.path} (${notes})` : effect.path;
    }
  }
}

const effectRow = (effect: Effect): string[] => [
  effect.kind,
  targetOf(effect),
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
  for (const { error } of sources) if (error) process.stderr.write(`${error} Its last good text is in force.\n`);
  const place = locate(home, { start: cwd, cwd }, hookSettings);
  const [input, action] = [{ command }, { kind: 'shell', command, dialect: 'posix' } as const];
  const call: Call = { tool: 'Bash', class: 'shell', input, request: input, action };
  const situation = { analysis: analyseCall(call, cwd, place, policy), place, policy };
  const rules = rank([...crossedBoundaries(call.tool, situation), ...(await judgeEffects(situation))], policy);
  const strictest = rules[0]?.response;
  const wouldHave = policy.preset === 'observe' && strictest !== 'watch' ? strictest : undefined;
  const response = wouldHave ? 'watch' : strictest;
  const decision = response ?? 'pass';
  if (json) printJson({ decision, wouldHave, rules, ...situation.analysis });
  else explain(situation.analysis, rules, wouldHave ? `watch (${wouldHave}, but for the observe preset)` : decision);
  if (response && interrupts(response)) process.exitCode = EXIT.no;
}

export function define(command: Command): void {
  command
    .description('show what a shell command would do here and what the guard would answer, without running it')
    .argument('<command>', 'the whole command, in quotes')
    .addOption(jsonOption())
    .action((text: string, { json }: { json?: boolean }) => check(homeOf(command), text, json));
}
