import type { Command } from 'commander';
import { proposeHere, readingOutcomes, withOutcomes } from '../../engine/outcomes-here.ts';
import { GatelogError } from '../../event/error.ts';
import { confirmPlan, endPlan, findPlan, listPlans, type Plan } from '../../outcomes/plans/service.ts';
import { siteOf } from '../../outcomes/site.ts';
import { policiesHere } from '../../session/here.ts';
import type { Home } from '../../system/home.ts';
import { requirePerson, requireTerminal } from '../ask.ts';
import { collect, homeOf, jsonOption } from '../options.ts';
import { jsonLine, print, printJson } from '../output.ts';
import { card } from '../record-card.ts';

function cardOf({ id, title, status, session, project, commands, files, web, tools }: Plan): string[] {
  const holds = session ? `session ${session}` : 'every session of the project';
  return [...card({ plan: id, title, status, project, holds, commands, files, web, tools }), ''];
}

const plansHere = (home: Home, ...statuses: Plan['status'][]): Promise<Plan[]> =>
  readingOutcomes(home, (store) => listPlans(store, { project: siteOf(process.cwd()).project, statuses }));

const planNamed = (home: Home, id: string): Promise<Plan> => readingOutcomes(home, (store) => findPlan(store, id));

async function onlyPlanHere(home: Home, status: Plan['status']): Promise<Plan> {
  const [plan, other] = await plansHere(home, status);
  if (plan && !other) return plan;
  const message = `This project has ${plan ? 'more than one' : 'no'} ${status} plan.`;
  throw new GatelogError('not-found', message, 'Give the id of one from `gatelog plan show`.');
}

async function decide(
  home: Home,
  id: string | undefined,
  status: Plan['status'],
  act: typeof confirmPlan,
): Promise<void> {
  requireTerminal();
  const plan = await (id === undefined ? onlyPlanHere(home, status) : planNamed(home, id));
  print('', ...cardOf(plan));
  await requirePerson(home);
  const { policy } = await policiesHere(home, plan.project);
  const decided = await withOutcomes(home, policy, (store) => act(store, plan.id, { via: 'passphrase' }));
  const effect =
    decided.status === 'active'
      ? ` Any other call with a side effect is refused, until \`gatelog plan end ${plan.id}\`.`
      : '';
  print(`${plan.id} is ${decided.status}.${effect}`);
}

export function define(command: Command): void {
  command.description('hold the agent to the tools and patterns that a person confirmed for a task');
  command
    .command('show [id]', { isDefault: true })
    .description("show a plan (default: this project's proposed and active ones)")
    .addOption(jsonOption())
    .action(async (id: string | undefined, { json }) => {
      const home = homeOf(command);
      const plans = id === undefined ? await plansHere(home, 'proposed', 'active') : [await planNamed(home, id)];
      print(
        ...(json
          ? plans.map(jsonLine)
          : plans.length
            ? plans.flatMap(cardOf)
            : ['No plan is proposed or active here.']),
      );
    });
  command
    .command('propose <title>')
    .description('name what a task needs; each option can be repeated')
    .option('--command <pattern>', 'a command to run', collect)
    .option('--file <pattern>', 'files to change', collect)
    .option('--web <pattern>', 'a host to send to', collect)
    .option('--tool <pattern>', 'a tool to use freely', collect)
    .option('--template <name>', "start from the policy's [[plan]] of that name")
    .addOption(jsonOption())
    .action(async (title: string, { command: commands, file: files, web, tool: tools, template, json }) => {
      const plan = await proposeHere(homeOf(command), { title, commands, files, web, tools, template }, { via: 'cli' });
      if (json) printJson(plan);
      else print(`Proposed ${plan.id}. A person confirms it in a terminal, with \`gatelog plan confirm ${plan.id}\`.`);
    });
  command
    .command('confirm [id]')
    .description('put a proposed plan in force (a person only)')
    .action((id?: string) => decide(homeOf(command), id, 'proposed', confirmPlan));
  command
    .command('end [id]')
    .description('end an active plan, or turn a proposed one down (a person only)')
    .action((id?: string) => decide(homeOf(command), id, 'active', endPlan));
}
