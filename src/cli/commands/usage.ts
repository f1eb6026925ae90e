import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { newTally, TOKEN_KINDS } from '../../event/transcript.ts';
import { grouped, plain } from '../../event/words.ts';
import { Recorded } from '../../evidence/import/recorded.ts';
import { type PromptUsage, type Spent, usageByPrompt } from '../../evidence/usage.ts';
import { transcriptsIn } from '../../hosts/transcripts.ts';
import { readIdentity } from '../../ledger/identity.ts';
import { readingLedger } from '../../ledger/with-ledger.ts';
import type { Home } from '../../system/home.ts';
import { homeOf, jsonOption, sessionOption, sinceOption } from '../options.ts';
import { jsonLine, localTime, print, printAll, printAside, shortSession, table } from '../output.ts';
import { tallyLines } from '../tally-lines.ts';

const TITLES = ['time', 'session', 'record', 'agent', 'model', 'input', 'output', 'cache read', 'cache write'];
const SIZES = ['prompt', 'reply', 'tool input', 'tool output'];

interface UsageOptions {
  session?: string;
  since?: number;
  json?: boolean;
}

/** `record` is the number of the prompt's record, if it has one. */
type Linked = Omit<PromptUsage, 'asked'> & { record: number | null };

const linked = (home: Home, prompts: PromptUsage[]): Promise<Linked[]> =>
  readingLedger(home, (db) => {
    const recorded = existsSync(home.key) ? new Recorded(db, readIdentity(home)) : undefined;
    return prompts.map(({ asked, ...usage }) => {
      const seq = (asked && recorded?.numberOf(asked)) ?? -1;
      return { ...usage, record: seq < 0 ? null : seq };
    });
  });

const figure = (value: number | null): string => (value === null ? 'unknown' : grouped(value));

function figuresOf({ tokens, partial, chars }: Spent, promptChars: string): string[] {
  const counted = TOKEN_KINDS.map((kind) => `${partial.includes(kind) ? '≥' : ''}${figure(tokens[kind])}`);
  return [...counted, promptChars, ...[chars.reply, chars.toolInput, chars.toolOutput].map(figure)];
}

function rowsOf(usage: Linked): string[][] {
  const { time, session, record, promptChars, parts } = usage;
  const lead = [localTime(time), shortSession(session), record === null ? 'none' : `#${record}`];
  const named = ({ agent, agentType, model }: Linked['parts'][number]): string[] =>
    [agent ? `${agentType} ${agent.slice(0, 8)}` : 'main', model ?? 'unknown'].map(plain);
  const only = parts.length === 1 ? parts[0] : undefined;
  const total = [...lead, ...(only ? named(only) : ['all', '']), ...figuresOf(usage, figure(promptChars))];
  return only ? [total] : [total, ...parts.map((part) => ['', '', '', ...named(part), ...figuresOf(part, '')])];
}

async function run(home: Home, paths: string[], { session = '', since = 0, json }: UsageOptions): Promise<void> {
  const tally = newTally();
  const all = usageByPrompt(await transcriptsIn(paths), tally);
  const prompts = await linked(
    home,
    all.filter((each) => each.session.startsWith(session) && Date.parse(each.time) >= since),
  );
  if (json) await printAll(prompts.map(jsonLine));
  else if (prompts.length === 0) print('No transcript has such prompts, so their usage is unknown.');
  else
    await printAll([
      ...table([...TITLES, ...SIZES], prompts.flatMap(rowsOf)),
      'The first four figures are tokens, the others characters.',
    ]);
  printAside(...tallyLines(tally));
}

export function define(command: Command): void {
  command
    .description('show tokens and text sizes by prompt, subagent and model, from local transcripts')
    .argument('[paths...]', 'transcripts, or folders of them (default: where Claude Code keeps them)')
    .addOption(sessionOption())
    .addOption(sinceOption())
    .addOption(jsonOption())
    .action((paths: string[], options: UsageOptions) => run(homeOf(command), paths, options));
}
