import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { GatelogError } from '../../event/error.ts';
import { count, plain } from '../../event/words.ts';
import { type Verification, verifyLedger } from '../../ledger/verify.ts';
import { type Checkpoint, parseCheckpoints } from '../../proof/checkpoint.ts';
import { parseVerifierKey } from '../../proof/verifier-key.ts';
import { readText } from '../../system/files.ts';
import { homeOf, jsonOption } from '../options.ts';
import { print, printJson, styled } from '../output.ts';
import { EXIT } from '../report-error.ts';

interface VerifyOptions {
  key?: string;
  anchor?: string;
  json?: boolean;
}

function readAnchors(path: string): Checkpoint[] {
  const text = readText(path);
  if (text !== undefined) return parseCheckpoints(text);
  throw new GatelogError('not-found', `There is no file ${path}.`, 'Give a file saved from `gatelog checkpoint`.');
}

/** Says how far the proof reaches. */
function reachOf({ records, signed, anchored, gaps }: Verification): string[] {
  const rewritable = 'Whoever can read the signing key, as any program of this user can, could have rewritten';
  const later = anchored < records ? ` ${rewritable} later ones.` : '';
  const lines = [
    signed > 0 && `Signed through record ${signed - 1}.`,
    signed < records && `${count(records - signed, 'newer record')} will be signed by the next checkpoint.`,
    anchored > 0
      ? `Anchored through record ${anchored - 1}: those hold even against the key's holder.${later}`
      : `Not anchored. ${rewritable} the log. Keep the output of \`gatelog checkpoint\` elsewhere, and give it to --anchor.`,
    gaps > 0 && `The log tells of ${count(gaps, 'gap')}: see \`gatelog log --type gap\`.`,
  ];
  return lines.filter((line) => line !== false);
}

function linesOf(found: Verification): string[] {
  if (!found.fault)
    return [`${styled('green', '✓')} The log verifies: ${count(found.records, 'record')}.`, ...reachOf(found)];
  const reach =
    found.records > 0 ? `Records 0 to ${found.records - 1} agree with their hashes.` : 'No record is proved.';
  return [`${styled('red', '✗')} The log does not verify. ${plain(found.fault.message)}`, reach];
}

export function define(command: Command): void {
  command
    .description('prove that the log is whole and unchanged')
    .option('--key <key>', "the verifier key that must have signed it (default: this home's)")
    .option('--anchor <file>', 'checkpoints that were kept elsewhere, which the log must extend')
    .addOption(jsonOption())
    .action(({ key, anchor, json }: VerifyOptions) => {
      const home = homeOf(command);
      if (![home.key, home.checkpoint, home.ledger].some(existsSync) && !anchor) {
        throw new GatelogError('not-found', `There is no log in ${home.folder}.`, 'Start one with `gatelog init`.');
      }
      const found = verifyLedger(home, {
        key: key === undefined ? undefined : parseVerifierKey(key),
        anchors: anchor === undefined ? undefined : readAnchors(anchor),
      });
      if (json) printJson(found);
      else print(...linesOf(found));
      if (!found.ok) process.exitCode = EXIT.no;
    });
}
