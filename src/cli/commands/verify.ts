import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { codeOf, GatelogError } from '../../event/error.ts';
import { plain } from '../../event/words.ts';
import { destinationsOf } from '../../evidence/anchors/destination.ts';
import { type Gathered, givenAnchors, knownAnchors } from '../../evidence/anchors/gather.ts';
import { verifyFile } from '../../evidence/verify-file.ts';
import { readIdentity } from '../../ledger/identity.ts';
import { receiptFor } from '../../ledger/query-bundles.ts';
import { requireLog, withSignedLog } from '../../ledger/signed-log.ts';
import { verifyLedger } from '../../ledger/verify.ts';
import { type Opening, openerOf } from '../../proof/opening.ts';
import { parseVerifierKey, type VerifierKey } from '../../proof/verifier-key.ts';
import { type RecordListener, verifyBundle } from '../../proof/verify-bundle.ts';
import { statIfThere } from '../../system/files.ts';
import type { Home } from '../../system/home.ts';
import { collect, homeOf, jsonOption, parseCount } from '../options.ts';
import { print, printJson, styled } from '../output.ts';
import { EXIT } from '../report-error.ts';
import { bundleLines, ledgerLines, openingLines } from '../verification-lines.ts';

interface VerifyOptions {
  key?: string[];
  anchor?: string;
  anchorGit?: string;
  content?: string;
  record?: number;
  json?: boolean;
}

interface Task extends VerifyOptions {
  keys: VerifierKey[];
  listener?: RecordListener;
}

interface Outcome {
  found: { ok: boolean };
  lines: string[];
  notes: string[];
}

const namesAnchors = ({ anchor, anchorGit }: Task): boolean => anchor !== undefined || anchorGit !== undefined;

const anchorsOf = ({ anchor, anchorGit }: Task, origin: string): Promise<Gathered> =>
  givenAnchors(destinationsOf({ file: anchor, git: anchorGit }, process.cwd()), origin);

async function checkBundle(path: string, task: Task): Promise<Outcome> {
  const { keys, listener } = task;
  if (namesAnchors(task) && (path === '-' || statIfThere(path)?.isFIFO()))
    throw new GatelogError(
      'bad-input',
      'With anchors a bundle is read twice, which a pipe does not allow.',
      'Save it to a file first.',
    );
  const first = await verifyFile(path, { keys }, listener);
  if (!first.ok || !namesAnchors(task)) return { found: first, lines: bundleLines(first), notes: [] };
  // Only now is it known which log's anchors to fetch.
  const { anchors, notes } = await anchorsOf(task, parseVerifierKey(first.key).name);
  const found = await verifyFile(path, { keys, anchors });
  if (!found.ok || found.anchorsUnchecked < anchors.length) return { found, lines: bundleLines(found), notes };
  const hint = 'Ask for a new export, made with `--anchor FILE`.';
  throw new GatelogError('bad-input', 'The bundle is sound, but has no proof that ties it to these anchors.', hint);
}

async function checkLedger(home: Home, task: Task): Promise<Outcome> {
  const { keys, listener, record } = task;
  if (keys.length > 1) throw new GatelogError('bad-input', 'A log is checked against one key.', 'Give --key once.');
  if (listener && record === undefined) {
    throw new GatelogError('bad-input', '--content needs a bundle, or a record of this log.', 'Add --record NUMBER.');
  }
  if (!namesAnchors(task)) requireLog(home);
  const origin = keys[0]?.name ?? readIdentity(home).origin;
  const { anchors, notes } = await (namesAnchors(task) ? anchorsOf(task, origin) : knownAnchors(home, origin));
  const found = verifyLedger(home, { key: keys[0], anchors });
  if (found.ok && record !== undefined) {
    const receipt = await withSignedLog(home, (source) => receiptFor(source, record, { salts: true }));
    verifyBundle(JSON.stringify(receipt), {}, listener);
  }
  return { found, lines: ledgerLines(found), notes };
}

function readContent(path: string): string {
  try {
    return readFileSync(path === '-' ? 0 : path, 'utf8');
  } catch (cause) {
    const hint = 'Give the file that holds the prompt, input or output.';
    throw new GatelogError('not-found', `${path} cannot be read (${codeOf(cause)}).`, hint, { cause });
  }
}

async function verify(home: Home, file: string | undefined, options: VerifyOptions): Promise<void> {
  const { content, record, key = [] } = options;
  if (record !== undefined && content === undefined)
    throw new GatelogError('bad-input', '--record says which record --content is held against.', 'Add --content FILE.');
  const openings: Opening[] = [];
  const open = content === undefined ? undefined : openerOf(readContent(content));
  const listener: RecordListener | undefined =
    open && ((body, { salts }) => body.seq === (record ?? body.seq) && openings.push(...open(body, salts)));
  const task = { ...options, keys: key.map(parseVerifierKey), listener };
  const { found, lines, notes } = await (file === undefined ? checkLedger(home, task) : checkBundle(file, task));
  const opened = open && found.ok ? openings : undefined;
  const ok = found.ok && opened?.length !== 0;
  if (options.json) printJson({ ...found, ok, opened, notes: notes.length > 0 ? notes : undefined });
  else
    print(
      ...lines,
      ...notes.map((note) => styled('yellow', plain(note))),
      ...(opened ? openingLines(opened, content ?? '') : []),
    );
  if (!ok) process.exitCode = EXIT.no;
}

export function define(command: Command): void {
  command
    .description('prove that the log, a bundle or a receipt is whole and unchanged')
    .argument('[file]', 'a bundle or a receipt, or - for standard input; without one, the log in the home')
    .option('--key <key>', "the key that signed it, or an earlier one (default for the log: this home's)", collect)
    .option('--anchor <file>', 'checkpoints that the log must extend (default: wherever `anchor` sent some)')
    .option('--anchor-git <remote>', 'likewise, from a git remote')
    .option('--content <file>', 'also prove that this is a prompt, input or output that a record sealed')
    .option('--record <number>', 'the record that --content is held against', parseCount)
    .addOption(jsonOption())
    .action((file: string | undefined, options: VerifyOptions) => verify(homeOf(command), file, options));
}
