import { createWriteStream, renameSync, rmSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Command, Option } from 'commander';
import { codeOf, GatelogError } from '../../event/error.ts';
import { plain } from '../../event/words.ts';
import { fileAt } from '../../evidence/anchors/destination.ts';
import { givenAnchors, sentAnchors } from '../../evidence/anchors/gather.ts';
import { didOf } from '../../evidence/export/agent-receipts.ts';
import { EXPORTERS, type Format } from '../../evidence/export/formats.ts';
import { type Extras, receiptFor, type Selection, type SignedLog } from '../../ledger/query-bundles.ts';
import { withSignedLog } from '../../ledger/signed-log.ts';
import { PRIVATE_FILE, statIfThere, temporaryBeside } from '../../system/files.ts';
import type { Home } from '../../system/home.ts';
import { shellQuote } from '../../system/programs.ts';
import { homeOf, jsonOption, parseCount, sessionOption } from '../options.ts';
import { print, printJson, readerLeft } from '../output.ts';
import { requireSession } from '../require-session.ts';

interface ExportOptions {
  output: string;
  format: Format;
  session?: string;
  record?: number[];
  details?: boolean;
  salts?: true | string;
  anchor?: string;
  json?: boolean;
}

async function selectionOf(source: SignedLog, { session, record }: ExportOptions): Promise<Selection> {
  if (session !== undefined) return { kind: 'session', session: await requireSession(source.db, session) };
  for (const seq of record ?? []) await receiptFor(source, seq);
  return record ? { kind: 'records', seqs: record } : { kind: 'log' };
}

async function extrasOf(
  home: Home,
  origin: string,
  { format, details, salts, anchor }: ExportOptions,
): Promise<Extras> {
  if (format === 'bundle') {
    const given = await givenAnchors(anchor === undefined ? [] : [fileAt(anchor)], origin);
    const anchors = [...sentAnchors(home, origin), ...given.anchors];
    return { details, salts: salts === true ? true : salts?.split(','), anchors };
  }
  if (!salts && !anchor) return { details };
  throw new GatelogError('bad-input', 'Only a bundle holds salts and anchors.', 'Leave out --format.');
}

/** A file appears only when whole. A pipe or a device is written as it is. */
async function save(text: AsyncIterable<string>, path: string): Promise<void> {
  const isStream = path === '-' || path.startsWith('/dev/') || statIfThere(path)?.isFile() === false;
  const written = isStream ? path : temporaryBeside(path);
  try {
    await pipeline(text, path === '-' ? process.stdout : createWriteStream(written, { mode: PRIVATE_FILE }));
    if (written !== path) renameSync(written, path);
  } catch (cause) {
    if (readerLeft(cause)) return;
    if (!(cause instanceof Error && 'syscall' in cause)) throw cause;
    const hint = 'Name a file in a folder that exists, has room, and that you may write.';
    throw new GatelogError('storage', `${path} cannot be written (${codeOf(cause)}).`, hint, { cause });
  } finally {
    if (written !== path) rmSync(written, { force: true });
  }
}

function report({ signer, checkpoint }: SignedLog, scope: Selection, { output, format, json }: ExportOptions): void {
  const key = format === 'agent-receipts' ? didOf(signer.key) : signer.key.text;
  const what =
    scope.kind === 'log'
      ? 'the whole log'
      : scope.kind === 'session'
        ? `session ${scope.session}`
        : 'the chosen records';
  const checking: Partial<Record<Format, string>> = {
    bundle: ` Anyone can check it: gatelog verify ${/^[\w./-]+$/.test(output) ? output : shellQuote(output)} --key ${key}`,
    'agent-receipts': ` The receipts are signed by ${key}.`,
  };
  if (json) printJson({ file: output, format, scope, size: checkpoint.size, key });
  else print(plain(`Wrote ${what} to ${output}.${checking[format] ?? ''}`));
}

async function exportLog(home: Home, options: ExportOptions): Promise<void> {
  if (resolve(options.output).startsWith(home.folder + sep)) {
    throw new GatelogError('bad-input', "An export may not go into Gatelog's own folder.", 'Name another file.');
  }
  await withSignedLog(home, async (source) => {
    const chosen = await selectionOf(source, options);
    const extras = await extrasOf(home, source.checkpoint.origin, options);
    await save(EXPORTERS[options.format](source, chosen, extras), options.output);
    if (!/^(-|\/dev\/stdout)$/.test(options.output)) report(source, chosen, options);
  });
}

export function define(command: Command): void {
  const numbers = (text: string): number[] => text.split(',').map(parseCount);
  command
    .description('write the log, a session or a receipt to a file that others can check')
    .requiredOption('-o, --output <file>', 'where to write, or - for standard output')
    .addOption(new Option('--format <format>', 'what to write').choices(Object.keys(EXPORTERS)).default('bundle'))
    .addOption(sessionOption().conflicts('record'))
    .option('--record <numbers>', 'only these records, with commas between; one makes a receipt', numbers)
    .option('--details', 'add details: paths, programs, host names and the commands that met a rule')
    .option('--salts [fields]', 'add the salts of all commitments, or of some, such as prompt,output')
    .option('--anchor <file>', 'add proofs that the log extends these checkpoints')
    .addOption(jsonOption())
    .action((options: ExportOptions) => exportLog(homeOf(command), options));
}
