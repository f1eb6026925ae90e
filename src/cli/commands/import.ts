import type { Command } from 'commander';
import type { Tally } from '../../event/transcript.ts';
import { clip, count, plain } from '../../event/words.ts';
import type { Audit, Findings } from '../../evidence/import/audit.ts';
import { importTranscripts } from '../../evidence/import/import.ts';
import { hookSettings } from '../../hosts/registry.ts';
import { transcriptsIn } from '../../hosts/transcripts.ts';
import { withLedger } from '../../ledger/with-ledger.ts';
import { Policies } from '../../policy/policies.ts';
import type { Home } from '../../system/home.ts';
import { homeOf, jsonOption, parseTime } from '../options.ts';
import { columns, localTime, print, printJson, shortSession, styled } from '../output.ts';
import { progressBar } from '../progress.ts';
import { EXIT } from '../report-error.ts';
import { tallyLines } from '../tally-lines.ts';

const SHOWN = 10;

const TITLES: Record<keyof Audit['found'], string> = {
  stops: 'Would have been stopped',
  secrets: 'Secrets that the model saw',
  injections: 'Content that tried to instruct the agent',
  claims: 'Claims that lacked evidence',
};

function section(title: string, { count: total, byName, listed }: Findings): string[] {
  const names = Object.entries(byName).sort((a, b) => b[1] - a[1]);
  const summary = names.length > 0 ? ` (${names.map(([name, times]) => `${name} ${times}`).join(', ')})` : '';
  const rows = listed
    .slice(-SHOWN)
    .map(({ seq, time, session = '', names, how, tool = '', what = tool }) => [
      styled('dim', `  #${seq}`),
      localTime(time),
      shortSession(session),
      ...[how, names.join(', '), clip(what, 70)].map(plain),
    ]);
  const more = total > SHOWN ? [styled('dim', `  and ${total - SHOWN} more`)] : [];
  return ['', `${styled('bold', `${title}: ${total}`)}${plain(summary)}`, ...columns(rows), ...more];
}

function linesOf({ sessions, counts, found }: Audit, tally: Tally): string[] {
  const { records, calls, alreadyRecorded, unchecked } = counts;
  if (records === 0) return ['Nothing new: every event in these transcripts has its record.', ...tallyLines(tally)];
  return [
    `Imported ${count(sessions.size, 'session')}: ${count(calls, 'call')}, in ${count(records, 'record')}.`,
    ...(alreadyRecorded > 0 ? [`Left out ${count(alreadyRecorded, 'event')} that the log already had.`] : []),
    ...(unchecked > 0 ? [`${count(unchecked, 'check')} failed: see \`gatelog log --type gap\`.`] : []),
    ...tallyLines(tally),
    ...Object.entries(found).flatMap(([kind, findings]) => section(TITLES[kind as keyof typeof found], findings)),
    '',
    'The files as they were are unknown, so work that a command could have lost is taken to have been there.',
    'See a record with `gatelog show NUMBER`.',
  ];
}

async function run(
  home: Home,
  paths: string[],
  { since = 0, json }: { since?: number; json?: boolean },
): Promise<void> {
  const transcripts = (await transcriptsIn(paths)).filter(({ modified }) => modified >= since);
  const bar = progressBar(transcripts.reduce((sum, { bytes }) => sum + bytes, 0));
  const around = { home, hookSettings, policies: new Policies(home, false) };
  const audit = await withLedger(home, (ledger) =>
    importTranscripts(transcripts, { ledger, around, progress: bar.advance }),
  ).finally(bar.clear);
  const { tally, sessions, counts, found } = audit;
  if (json) printJson({ transcripts: transcripts.length, sessions: sessions.size, ...counts, ...tally, ...found });
  else print(...(transcripts.length > 0 ? linesOf(audit, tally) : ['No transcripts were found.']));
  if (tally.unreadable.length > 0) process.exitCode = EXIT.couldNotRun;
}

export function define(command: Command): void {
  command
    .description('record past sessions from their transcripts, and say what the policy would have stopped')
    .argument('[paths...]', 'transcripts, or folders of them (default: where Claude Code keeps them)')
    .option('--since <time>', 'only sessions active since an age such as 30d, or a date', parseTime)
    .addOption(jsonOption())
    .action((paths: string[], options: { since?: number; json?: boolean }) => run(homeOf(command), paths, options));
}
