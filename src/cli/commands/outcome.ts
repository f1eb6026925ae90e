import type { Command } from 'commander';
import { beginHere, readingOutcomes, verifyHere, withOutcomes } from '../../engine/outcomes-here.ts';
import { GatelogError } from '../../event/error.ts';
import { count, plain } from '../../event/words.ts';
import { LOCAL_LOG } from '../../ledger/migrations.ts';
import { listContracts, whyMissing } from '../../outcomes/operations/contracts.ts';
import { findOperation, listOperations } from '../../outcomes/operations/find.ts';
import { cancelOperation, type Verified } from '../../outcomes/operations/service.ts';
import { uncoveredCalls } from '../../outcomes/operations/uncovered.ts';
import { siteOf } from '../../outcomes/site.ts';
import type { Values } from '../../policy/placeholders.ts';
import { policiesHere } from '../../session/here.ts';
import type { Home } from '../../system/home.ts';
import { teamLink } from '../../team/device/link.ts';
import { requirePerson, requireTerminal } from '../ask.ts';
import { type Narrowing, narrowed, narrowingOptions } from '../narrowing.ts';
import { operationTable, verdictLines } from '../operation-lines.ts';
import { homeOf, jsonOption, parseCount } from '../options.ts';
import { jsonLine, print, printAll, printJson, table } from '../output.ts';
import { recordLine } from '../record-line.ts';
import { EXIT } from '../report-error.ts';
import { defineCredentials } from './outcome-credential.ts';

const via = 'cli';
/** Below the time that a host gives a command. */
const WAIT_SECONDS = 60;
const AT_ONCE = 8;

function valuesOf(pairs: string[]): Values {
  const entries = pairs.map((pair) => /^([^=]+)=(.*)$/s.exec(pair)?.slice(1) ?? []);
  if (entries.every(({ length }) => length) && new Set(entries.map(([name]) => name)).size === pairs.length)
    return Object.fromEntries(entries);
  throw new GatelogError(
    'bad-input',
    'Each parameter is given once, as NAME=VALUE.',
    'See the names with `gatelog outcome contracts`.',
  );
}

async function contracts(home: Home, json?: boolean): Promise<void> {
  const inForce = await policiesHere(home);
  const all = listContracts(inForce.policy);
  if (json) return printAll(all.map(jsonLine));
  const rows = all.map(({ name, params, description = '' }) => [name, params.join(' '), plain(description)]);
  const missing = whyMissing('contract', inForce);
  print(
    ...(rows.length ? table(['CONTRACT', 'PARAMETERS', 'DESCRIPTION'], rows) : ['No contract is in force.']),
    ...(missing ? [plain(missing)] : []),
  );
}

/** An outage is neither a yes nor a no. */
function exitFor(results: Verified[]): number {
  const open = results.filter(({ status }) => status !== 'verified');
  if (open.length === 0) return EXIT.fine;
  return open.every(({ status }) => status === 'unverifiable') ? EXIT.couldNotRun : EXIT.no;
}

async function verify(
  home: Home,
  id: string | undefined,
  pairs: string[],
  { wait, json }: { wait: number; json?: boolean },
): Promise<void> {
  const filter = { unclosed: true, project: siteOf(process.cwd()).project };
  const open = id === undefined ? await readingOutcomes(home, (store) => listOperations(store, filter)) : [{ id }];
  const parameters = id === undefined ? undefined : valuesOf(pairs);
  const until = Date.now() + wait * 1000;
  const results: Verified[] = [];
  for (let at = 0; at < open.length; at += AT_ONCE) {
    const verifying = { via, parameters, waitMs: until - Date.now() };
    results.push(
      ...(await Promise.all(
        open.slice(at, at + AT_ONCE).map((each) => verifyHere(home, each.id, verifying, teamLink(home))),
      )),
    );
  }
  process.exitCode = exitFor(results);
  if (json) await printAll(results.map(jsonLine));
  else print(...(results.length ? results.flatMap(verdictLines) : ['No operation of this project is open.']));
}

async function list(
  home: Home,
  { open, json, ...narrowing }: Narrowing & { open?: boolean; json?: boolean },
): Promise<void> {
  const operations = await readingOutcomes(home, async (store) =>
    listOperations(store, { ...(await narrowed(store.queries, narrowing)), unclosed: open }),
  );
  await printAll(json ? operations.map(jsonLine) : operations.length ? operationTable(operations) : ['No operations.']);
}

async function scan(home: Home, { json, ...narrowing }: Narrowing & { json?: boolean }): Promise<void> {
  const calls = await readingOutcomes(home, async ({ queries }) =>
    uncoveredCalls(queries, { log: LOCAL_LOG, ...(await narrowed(queries, narrowing)) }),
  );
  if (json) return printAll(calls.map(jsonLine));
  const total = `${count(calls.length, 'consequential call')} had no operation.`;
  await printAll([...calls.map((call) => `${recordLine(call)}  (${plain(String(call.consequence))})`), total]);
}

async function cancel(home: Home, id: string): Promise<void> {
  requireTerminal();
  print(...operationTable([(await readingOutcomes(home, (store) => findOperation(store, id))).operation]));
  await requirePerson(home);
  await withOutcomes(home, (await policiesHere(home)).policy, (store) =>
    cancelOperation(store, id, { via: 'passphrase' }),
  );
  print(`${id} is cancelled.`);
}

export function define(command: Command): void {
  command.description('begin an operation before an action, and verify its outcome after');
  const reporting = (usage: string, description: string): Command =>
    command.command(usage).description(description).addOption(jsonOption());
  reporting('contracts', 'list the contracts in force here').action(({ json }) => contracts(homeOf(command), json));
  reporting('begin <contract> [name=value...]', 'fix what is expected, before the action').action(
    async (name: string, pairs: string[], { json }) => {
      const operation = await beginHere(homeOf(command), name, valuesOf(pairs), { via });
      if (json) printJson(operation);
      else print(`Began ${operation.id} (${name}). Act, then run \`gatelog outcome verify ${operation.id}\`.`);
    },
  );
  reporting(
    'verify [id] [name=value...]',
    "read the outcome back and seal the verdict (default: all of this project's open ones)",
  )
    .option('--wait <seconds>', 'how long to keep looking, if the deadline is further off', parseCount, WAIT_SECONDS)
    .action((id: string | undefined, pairs: string[], options) => verify(homeOf(command), id, pairs, options));
  narrowingOptions(reporting('list', 'list operations, oldest first'))
    .option('--open', 'only those that are neither verified nor cancelled')
    .action((options) => list(homeOf(command), options));
  narrowingOptions(reporting('scan', 'list the consequential calls that no operation covered')).action((options) =>
    scan(homeOf(command), options),
  );
  command
    .command('cancel <id>')
    .description('close an operation that is no longer wanted (a person only)')
    .action((id: string) => cancel(homeOf(command), id));
  defineCredentials(command.command('credential'));
}
