import { Argument, type Command } from 'commander';
import { stringify } from 'smol-toml';
import { plain } from '../../event/words.ts';
import { FLOW_RULES } from '../../flow/rules.ts';
import { raisedLocally } from '../../guard/ladder.ts';
import { RULES } from '../../guard/rules/all.ts';
import { isInForce } from '../../guard/rules/judge.ts';
import { STARTERS } from '../../guard/starters.ts';
import { applyChange } from '../../install/file-change.ts';
import { planPolicy } from '../../install/first-policy.ts';
import { parsePolicy } from '../../policy/parse.ts';
import type { Policy } from '../../policy/policy.ts';
import type { PolicyFile } from '../../policy/schema.ts';
import { policiesHere } from '../../session/here.ts';
import type { Home } from '../../system/home.ts';
import { homeOf, jsonOption, listByDefault } from '../options.ts';
import { print, printJson, shortPath, styled, table } from '../output.ts';
import { EXIT } from '../report-error.ts';
import { showChange } from '../show-change.ts';

const BUILT_IN = 'built in';

/** Each part of a policy, with the file that it came from. */
function partsOf(
  policy: Policy,
): Record<'settings' | 'boundaries' | 'rules', ({ source: string } & Record<string, unknown>)[]> {
  const { layers, boundary: _boundaries, rule: _rules, ...values } = policy;
  const sourceOf = (sets: (file: PolicyFile) => unknown): string =>
    layers.findLast(({ file }) => sets(file) !== undefined)?.source ?? BUILT_IN;
  const settings = Object.entries(values).flatMap(([name, value]) => {
    const setters = layers.filter(({ file }) => name in file);
    // Lists and tables add up, so each file's share is listed.
    if (typeof value === 'object')
      return setters.map(({ file, source }) => ({ name, value: file[name as keyof PolicyFile], source }));
    return { name, value, source: setters.at(-1)?.source ?? BUILT_IN };
  });
  const rules = [...RULES, ...FLOW_RULES].map((rule) => {
    const { id, reason, safer } = rule;
    const { response = rule.response, exempt } = policy.rule?.[id] ?? {};
    return {
      id,
      response: isInForce(rule, policy) ? (raisedLocally(policy, id, response) ?? response) : 'off',
      exempt,
      reason,
      safer,
      source: sourceOf((file) => file.rule?.[id]),
    };
  });
  const boundaries = layers.flatMap(({ file, source }) => (file.boundary ?? []).map((each) => ({ ...each, source })));
  return { settings, boundaries, rules };
}

const cell = (value: unknown): string =>
  plain(typeof value === 'string' ? value : value === undefined ? '' : JSON.stringify(value));

async function list(home: Home, json?: boolean): Promise<void> {
  const { policy, hash, sources } = await policiesHere(home);
  const { settings, boundaries, rules } = partsOf(policy);
  const problems = sources.flatMap(({ source, error, untrusted }) => [
    ...(error ? [`${error} Its last good text is in force.`] : []),
    ...(untrusted ? [`${shortPath(source)} waits for \`gatelog trust\`: ${plain(untrusted)}.`] : []),
  ]);
  const known = new Set([...rules.map(({ id }) => id), 'plan.outside']);
  for (const id of Object.keys(policy.rule ?? {}).filter((each) => !known.has(each)))
    problems.push(`There is no rule ${plain(id)}, so its setting does nothing.`);
  if (sources.some(({ error }) => error)) process.exitCode = EXIT.no;
  if (json) return printJson({ hash, preset: policy.preset, settings, boundaries, rules, problems });
  const patterns = (each: Record<string, unknown>): string =>
    ['commands', 'files', 'web', 'tools']
      .flatMap((kind) => (each[kind] ? `${kind} ${cell(each[kind])}` : []))
      .join('  ');
  const boundaryRows = boundaries.map((each) => [
    cell(each.name),
    cell(each.response),
    shortPath(each.source),
    patterns(each),
  ]);
  print(
    ...table(
      ['SETTING', 'FROM', 'VALUE'],
      settings.map(({ name, value, source }) => [cell(name), shortPath(source), cell(value)]),
    ),
    '',
    ...(boundaries.length ? table(['BOUNDARY', 'RESPONSE', 'FROM', 'MATCHES'], boundaryRows) : ['No boundaries.']),
    '',
    ...table(
      ['RULE', 'RESPONSE', 'FROM', 'EXEMPT'],
      rules.map(({ id, response, source, exempt }) => [cell(id), cell(response), shortPath(source), cell(exempt)]),
    ),
    '',
    ...problems.map((problem) => styled('yellow', problem)),
    `Add starter boundaries with \`gatelog policy add ${Object.keys(STARTERS).join('|')}\`.`,
  );
}

function add(home: Home, words: string[]): void {
  const change = planPolicy(home);
  const text = change.after ?? '';
  const present = parsePolicy(text, home.policy).boundary ?? [];
  const added = [...new Set(words)]
    .flatMap((word) => STARTERS[word] ?? [])
    .filter(({ name }) => !present.some((each) => each.name === name));
  if (!added.length) {
    print('Your policy has them already.');
    return;
  }
  const tables = `${text.endsWith('\n') ? '' : '\n'}\n${stringify({ boundary: added }).trimEnd()}\n`;
  const after = text + (text.includes('\r\n') ? tables.replaceAll('\n', '\r\n') : tables);
  // A policy that lists its boundaries inline cannot take a table as well, and must not be broken by one.
  parsePolicy(after, `${home.policy} with the new boundaries`);
  applyChange(home, { ...change, after });
  showChange({ ...change, after });
  print("They apply from the agent's next call.");
}

export function define(command: Command): void {
  command.description('show the policy in force here, or add starter boundaries to yours');
  listByDefault(command)
    .description('list the settings, boundaries and rules, and where each came from')
    .addOption(jsonOption())
    .action(({ json }: { json?: boolean }) => list(homeOf(command), json));
  command
    .command('add')
    .description('add starter boundaries to your policy')
    .addArgument(new Argument('<starters...>', 'what to guard').choices(Object.keys(STARTERS)))
    .action((words: string[]) => add(homeOf(command), words));
}
