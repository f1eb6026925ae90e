import { appendFileSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { readingOutcomes } from '../../engine/outcomes-here.ts';
import { codeOf, GatelogError } from '../../event/error.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import { findSessions } from '../../ledger/query-sessions.ts';
import { requireLog } from '../../ledger/signed-log.ts';
import { spooledFiles } from '../../ledger/spool.ts';
import { verifyLedger } from '../../ledger/verify.ts';
import { withLedger } from '../../ledger/with-ledger.ts';
import { outcomesOf } from '../../outcomes/gate.ts';
import { GATE_HEAD, type Gate, gateLines, gateRow, gateSummary } from '../../outcomes/gate-summary.ts';
import type { Home } from '../../system/home.ts';
import type { CommitQuestion } from '../gate-commit.ts';
import { type Narrowing, narrowed, narrowingOptions } from '../narrowing.ts';
import { homeOf, jsonOption } from '../options.ts';
import { print, printJson, table } from '../output.ts';
import { EXIT } from '../report-error.ts';
import { parseServerUrl } from '../team-options.ts';

async function gateOf(home: Home, narrowing: Narrowing): Promise<Gate> {
  requireLog(home);
  // Events that wait to be sealed may hold the last word.
  if (spooledFiles(home).length > 0 && verifyLedger(home, {}).ok) await withLedger(home, () => undefined);
  const log = verifyLedger(home, {});
  if (!log.ok) return { ok: false, log, sessions: 0, outcomes: [] };
  return readingOutcomes(home, async ({ queries, logs }) => {
    const filter = await narrowed(queries, narrowing);
    const outcomes = await outcomesOf(queries, { log: LOCAL_LOG, ...filter });
    const { length: sessions } = await findSessions(queries, { logs, ...filter });
    return { ok: !outcomes.some(({ fails }) => fails), log, sessions, outcomes };
  });
}

function writeSummary(path: string, text: string): void {
  try {
    appendFileSync(path, text);
  } catch (cause) {
    throw new GatelogError('storage', `${path} cannot be written (${codeOf(cause)}).`, 'Give --summary another file.', {
      cause,
    });
  }
}

type Output = { summary?: string; json?: boolean };

async function askServer(home: Home, question: CommitQuestion, { summary, json }: Output): Promise<void> {
  const { commitLines, gateOfCommit } = await import('../gate-commit.ts');
  const gate = await gateOfCommit(home, question);
  if (json) printJson(gate);
  else print(...commitLines(gate));
  if (summary) writeSummary(summary, `${['## Gatelog', ...commitLines(gate)].join('\n\n')}\n\n`);
  if (!gate.ok) process.exitCode = EXIT.no;
}

export function define(command: Command): void {
  narrowingOptions(
    command.description('fail on an open, contradicted or unsupported outcome, or a log that does not verify'),
  )
    .addOption(new Option('--summary <file>', 'append a job summary in Markdown').env('GITHUB_STEP_SUMMARY'))
    .addOption(
      new Option('--commit <hash>', "ask the team's server about a commit instead").conflicts(['session', 'since']),
    )
    .addOption(new Option('--server <url>', 'ask this server, with the key in GATELOG_KEY').argParser(parseServerUrl))
    .option('--allow-unrecorded', 'pass a commit that no witnessed session made')
    .addOption(jsonOption())
    .action(async (options: Narrowing & Output & Partial<CommitQuestion>) => {
      const { summary, json, commit, server, allowUnrecorded, ...narrowing } = options;
      if (commit !== undefined) return askServer(homeOf(command), { commit, server, allowUnrecorded }, options);
      if (server || allowUnrecorded)
        throw new GatelogError('bad-input', 'The server is asked about a commit.', 'Give --commit.');
      const gate = await gateOf(homeOf(command), narrowing);
      const shown = gate.outcomes.filter(({ status }) => status !== 'verified');
      if (json) printJson(gate);
      else print(...gateLines(gate), ...(shown.length ? ['', ...table(GATE_HEAD, shown.map(gateRow))] : []));
      if (summary) writeSummary(summary, gateSummary(gate));
      if (!gate.ok) process.exitCode = EXIT.no;
    });
}
