import * as z from 'zod';
import { proposeHere, readingOutcomes } from '../engine/outcomes-here.ts';
import { listPlans } from '../outcomes/plans/service.ts';
import { siteOf } from '../outcomes/site.ts';
import { answer, READS, SEALS, type ToolGroup } from './tool.ts';

const patterns = (what: string): z.ZodOptional<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).optional().describe(what);

export const planTools: ToolGroup = (server, home) => {
  server.registerTool(
    'propose_plan',
    {
      description:
        'Name what a task needs, for the person to confirm. Once they do, any other call with a side effect is refused. ' +
        'In a pattern, * matches anything. Reading needs no pattern.',
      inputSchema: {
        title: z.string().describe('The task, in one line.'),
        commands: patterns('Commands to run, such as "npm test*".'),
        files: patterns('Files to change, such as "src/*".'),
        web: patterns('Hosts to send to.'),
        tools: patterns('Tools to use freely, such as "mcp__github__create_pull_request".'),
        template: z.string().optional().describe("The name of a plan in the person's policy to start from."),
      },
      annotations: SEALS,
    },
    (terms) =>
      answer(async () => {
        const plan = await proposeHere(home, terms, { via: 'mcp' });
        return { ...plan, next: `Ask the person to run \`gatelog plan confirm ${plan.id}\` in a terminal.` };
      }),
  );
  server.registerTool(
    'show_plans',
    { description: "Show this project's proposed and active plans.", annotations: READS },
    () => {
      const filter = { project: siteOf(process.cwd()).project, statuses: ['proposed', 'active'] as const };
      return answer(async () => ({ plans: await readingOutcomes(home, (store) => listPlans(store, filter)) }));
    },
  );
};
