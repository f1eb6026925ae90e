import * as z from 'zod';
import { beginHere, readingOutcomes, verifyHere } from '../engine/outcomes-here.ts';
import { listContracts, whyMissing } from '../outcomes/operations/contracts.ts';
import { listOperations } from '../outcomes/operations/find.ts';
import { siteOf } from '../outcomes/site.ts';
import type { Values } from '../policy/placeholders.ts';
import { policiesHere } from '../session/here.ts';
import { teamLink } from '../team/device/link.ts';
import { answer, READS, SEALS, type ToolGroup } from './tool.ts';

const via = 'mcp';
/** With one last look, this stays inside the minute that MCP clients wait by default. */
const WAIT_SECONDS = 45;
const MAX_LISTED = 50;

// A large number has lost digits by the time it is parsed, so it must come as text.
const scalar = z.union([z.string(), z.number().min(Number.MIN_SAFE_INTEGER).max(Number.MAX_SAFE_INTEGER), z.boolean()]);
const parameters = z.record(z.string(), scalar).optional();

const valuesOf = (given: z.infer<typeof parameters> = {}): Values =>
  Object.fromEntries(Object.entries(given).map(([name, value]) => [name, String(value)]));

export const operationTools: ToolGroup = (server, home) => {
  server.registerTool(
    'list_contracts',
    {
      description: 'List the outcomes that Gatelog can verify in this project, with their parameters.',
      annotations: READS,
    },
    () =>
      answer(async () => {
        const inForce = await policiesHere(home);
        return { contracts: listContracts(inForce.policy), note: whyMissing('contract', inForce) };
      }),
  );
  server.registerTool(
    'begin_operation',
    {
      description:
        'Call before an action that a contract covers. Fixes what is expected, and gives the id to verify afterwards.',
      inputSchema: {
        contract: z.string(),
        parameters: parameters.describe("A value for each of the contract's parameters."),
      },
      annotations: SEALS,
    },
    (input) => answer(() => beginHere(home, input.contract, valuesOf(input.parameters), { via })),
  );
  server.registerTool(
    'verify_operation',
    {
      description:
        'Call after the action. Reads the outcome back and seals the verdict. Only the status "verified" means done.',
      inputSchema: {
        id: z.string(),
        parameters: parameters.describe('Only the values that the operation still lacks.'),
        wait: z.number().min(0).max(WAIT_SECONDS).default(WAIT_SECONDS).describe('Seconds to keep looking.'),
      },
      annotations: { ...SEALS, openWorldHint: true },
    },
    ({ id, wait, ...input }) =>
      answer(() =>
        verifyHere(home, id, { via, waitMs: wait * 1000, parameters: valuesOf(input.parameters) }, teamLink(home)),
      ),
  );
  server.registerTool(
    'list_operations',
    {
      description: `List this project's open operations, also those of earlier sessions: the newest ${MAX_LISTED}.`,
      inputSchema: { all: z.boolean().optional().describe('The verified and cancelled ones too.') },
      annotations: READS,
    },
    ({ all }) => {
      const filter = { project: siteOf(process.cwd()).project, unclosed: !all, limit: MAX_LISTED };
      return answer(async () => ({
        operations: await readingOutcomes(home, (store) => listOperations(store, filter)),
      }));
    },
  );
};
