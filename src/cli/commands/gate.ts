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
import { type Narrowing, narrowed, narrowingOptions } from '../narrowing.ts';
import { homeOf, jsonOption } from '../options.ts';
import { print, printJson, table } from '../output.ts';
import { EXIT } from '../report-error.ts';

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

function writeSummary(path: string, gate: Gate): void {
  try {
    appendFileSync(path, gateSummary(gate));
  } catch (cause) {
    throw new GatelogError('storage', `${path} cannot be written (${codeOf(cause)}).`, 'Give --summary another file.', {
      cause,
    });
  }
}

export function define(command: Command): void {
  narrowingOptions(
    command.description('fail on an open, contradicted or unsupported outcome, or a log that does not verify'),
  )
    .addOption(new Option('--summary <file>', 'append a job summary in Markdown').env('GITHUB_STEP_SUMMARY'))
    .addOption(jsonOption())
    .action(async ({ summary, json, ...narrowing }: Narrowing & { summary?: string; json?: boolean }) => {
      const gate = await gateOf(homeOf(command), narrowing);
      const shown = gate.outcomes.filter(({ status }) => status !== 'verified');
      if (json) printJson(gate);
      else print(...gateLines(gate), ...(shown.length ? ['', ...table(GATE_HEAD, shown.map(gateRow))] : []));
      if (summary) writeSummary(summary, gate);
      if (!gate.ok) process.exitCode = EXIT.no;
    });
}
