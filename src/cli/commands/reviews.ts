import { select, text } from '@clack/prompts';
import type { Command } from 'commander';
import { GatelogError } from '../../event/error.ts';
import { plain } from '../../event/words.ts';
import { targetOf } from '../../evidence/target.ts';
import { type Answer, decideReview } from '../../guard/reviews.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import { findReviews, type ShownReview } from '../../ledger/query-reviews.ts';
import { queriesOn } from '../../ledger/tables.ts';
import { readingLedger, withLedger } from '../../ledger/with-ledger.ts';
import type { Home } from '../../system/home.ts';
import { answerTo, onTerminal, requirePerson, requireTerminal } from '../ask.ts';
import { homeOf, jsonOption, listByDefault } from '../options.ts';
import { jsonLine, localTime, print, printAll, shortPath, table } from '../output.ts';
import { card } from '../record-card.ts';
import { actorOf } from '../sealing.ts';

const HEAD = ['REVIEW', 'OPENED', 'KIND', 'STATUS', 'RULES', 'CALL'];

const reviewsOf = (home: Home, filter: { id?: string; status?: 'open' }): Promise<ShownReview[]> =>
  readingLedger(home, (db) => findReviews(queriesOn(db), { logs: [LOCAL_LOG], ...filter }));

const callOf = ({ record }: ShownReview): string => plain(`${record.tool ?? ''} ${targetOf(record, shortPath)}`);

function rowOf(review: ShownReview): string[] {
  const { id, opened, response, status, record } = review;
  return [id, localTime(opened), response, status, plain(record.rules?.join(', ') ?? ''), callOf(review)];
}

function showReview({ id, response, guard, session, record }: ShownReview): void {
  print(
    '',
    ...card({ review: id, response, guard, session, rules: record.rules, tool: record.tool, ...record.details }),
    '',
  );
}

async function decide(home: Home, review: ShownReview, answer: Pick<Answer, 'status' | 'note'>): Promise<void> {
  await requirePerson(home);
  await withLedger(home, async (ledger) =>
    decideReview(ledger, review.id, { ...answer, actor: await actorOf(home, ledger), via: 'passphrase' }),
  );
  const runs = answer.status === 'approved' && review.response === 'hold';
  print(
    `Review ${review.id} is ${answer.status}.${runs ? ' Tell the agent to try again: the identical call runs once, within an hour.' : ''}`,
  );
}

async function decideById(home: Home, id: string, answer: Pick<Answer, 'status' | 'note'>): Promise<void> {
  requireTerminal();
  const [review] = await reviewsOf(home, { id, status: 'open' });
  if (!review)
    throw new GatelogError('not-found', `No review "${id}" is waiting.`, 'List them with `gatelog reviews`.');
  showReview(review);
  await decide(home, review, answer);
}

async function offerToDecide(home: Home, open: ShownReview[]): Promise<void> {
  const choices = open.map((review) => ({ value: review.id, label: `${review.id}  ${callOf(review)}` }));
  const id = await answerTo(select({ message: 'Decide one?', options: [...choices, { value: '', label: 'Not now' }] }));
  const review = open.find((each) => each.id === id);
  if (!review) return;
  showReview(review);
  const options = [
    { value: 'approved' as const, label: review.response === 'hold' ? 'Approve, once' : 'Approve' },
    { value: 'rejected' as const, label: 'Reject' },
  ];
  const status = await answerTo(select({ message: 'Your answer', options }));
  const note = status === 'rejected' ? await answerTo(text({ message: 'A note for the agent, if you like' })) : '';
  await decide(home, review, { status, note: note || undefined });
}

async function list(home: Home, { all, json }: { all?: boolean; json?: boolean }): Promise<void> {
  const reviews = await reviewsOf(home, all ? {} : { status: 'open' });
  if (json) return printAll(reviews.map(jsonLine));
  if (reviews.length === 0) return print('Nothing waits for you.');
  await printAll(table(HEAD, reviews.map(rowOf)));
  const open = reviews.filter(({ status }) => status === 'open');
  if (open.length > 0 && onTerminal()) await offerToDecide(home, open);
  else if (open.length > 0)
    print('', 'A person decides in a terminal, with `gatelog reviews approve ID` or `gatelog reviews reject ID`.');
}

export function define(command: Command): void {
  command.description('list the held and flagged calls that wait for a person, and decide them');
  listByDefault(command)
    .description('list them; on a terminal, offer to decide one')
    .option('--all', 'the decided ones too')
    .addOption(jsonOption())
    .action((options) => list(homeOf(command), options));
  command
    .command('approve <id>')
    .description('let the identical call run once, within an hour')
    .action((id: string) => decideById(homeOf(command), id, { status: 'approved' }));
  command
    .command('reject <id>')
    .description('refuse it')
    .option('--note <text>', 'what the agent is told when it tries again')
    .action((id: string, { note }: { note?: string }) => decideById(homeOf(command), id, { status: 'rejected', note }));
}
