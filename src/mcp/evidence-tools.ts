import * as z from 'zod';
import type { Call } from '../event/call.ts';
import { GatelogError } from '../event/error.ts';
import type { JsonObject } from '../event/json.ts';
import { clip } from '../event/words.ts';
import { dryRun } from '../guard/dry-run.ts';
import { callOf } from '../hosts/claude-code/tools.ts';
import { hookSettings } from '../hosts/registry.ts';
import { LOCAL_LOG } from '../ledger/migrations.ts';
import { findSessions, type SessionFilter } from '../ledger/query-sessions.ts';
import { withSignedLog } from '../ledger/signed-log.ts';
import { queriesOn } from '../ledger/tables.ts';
import { readingLedger } from '../ledger/with-ledger.ts';
import { policiesHere } from '../session/here.ts';
import { locate } from '../session/locate.ts';
import { cursor, pageOf } from './page.ts';
import { exportPage, sessionPage } from './session-pages.ts';
import { answer, READS, type ToolGroup } from './tool.ts';

const MAX_LISTED = 20;
const MAX_TEXT = 600;
/** More sessions than a page can hold. */
const LOOKAHEAD = 200;

const sessionId = z.string().min(1).describe("A session's id, or the start of it.");

function during(day: string): Pick<SessionFilter, 'since' | 'startedBefore'> {
  const time = new Date(`${day}T00:00`);
  const since = time.getTime();
  return { since, startedBefore: time.setDate(time.getDate() + 1) };
}

function callIn({ command, tool, input }: { command?: string; tool?: string; input?: object }): Call | string {
  if (command !== undefined) return command;
  const { call, complete } = callOf({ tool_name: tool, tool_input: input as JsonObject | undefined });
  if (complete) return call;
  throw new GatelogError('bad-input', 'That is not a whole call.', 'Give a command, or a tool and its input.');
}

/** The first few, each without the long texts that a command can put in it. */
const brief = (list: object[]): object[] =>
  JSON.parse(
    JSON.stringify(list.slice(0, MAX_LISTED), (_, value) =>
      typeof value === 'string' ? clip(value, MAX_TEXT) : value,
    ),
  );

export const evidenceTools: ToolGroup = (server, home) => {
  server.registerTool(
    'list_sessions',
    {
      description: 'List recorded sessions, the most recently active first.',
      inputSchema: {
        day: z.iso.date().optional().describe('Only those that span this local day: YYYY-MM-DD.'),
        cursor,
      },
      annotations: READS,
    },
    ({ day, cursor: start = 0 }) =>
      answer(async () => {
        const filter = { logs: [LOCAL_LOG], ...(day && during(day)) };
        const sessions = await readingLedger(home, (db) => findSessions(queriesOn(db), filter, start + LOOKAHEAD));
        const { items, next } = pageOf(sessions, start);
        return { sessions: items, next };
      }),
  );
  server.registerTool(
    'get_session',
    {
      description:
        "Read a session's summary, its events, and its graph from prompts to calls, changes and commits. Paged.",
      inputSchema: { sessionId, cursor },
      annotations: READS,
    },
    (given) => answer(() => readingLedger(home, (db) => sessionPage(queriesOn(db), given.sessionId, given.cursor))),
  );
  server.registerTool(
    'export_session',
    {
      description:
        "Export a session's records with their proofs. Each page's bundle passes `gatelog verify FILE`. " +
        'For one file of a long session, run `gatelog export --session ID -o FILE`.',
      inputSchema: { sessionId, cursor },
      annotations: READS,
    },
    (given) => answer(() => withSignedLog(home, (source) => exportPage(source, given.sessionId, given.cursor))),
  );
  server.registerTool(
    'check_call',
    {
      description:
        'Ask what boundaries and built-in rules would answer to a call. Nothing runs, and nothing is approved.',
      inputSchema: {
        command: z.string().optional().describe('A shell command.'),
        tool: z.string().optional().describe("Or a tool's name, such as Write or mcp__github__create_issue."),
        input: z.record(z.string(), z.unknown()).optional().describe("That tool's input."),
      },
      annotations: READS,
    },
    (given) =>
      answer(async () => {
        const cwd = process.cwd();
        const { policy } = await policiesHere(home);
        const place = locate(home, { start: cwd, cwd }, hookSettings);
        const { analysis, rules, ...ruling } = await dryRun(callIn(given), cwd, place, policy);
        const { effects, tags, unchecked } = analysis;
        const moreEffects = effects.length > MAX_LISTED ? effects.length - MAX_LISTED : undefined;
        return { ...ruling, rules: brief(rules), tags, effects: brief(effects), moreEffects, unchecked };
      }),
  );
};
