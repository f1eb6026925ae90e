// Says what a verification found, and how far the proof reaches.
import { count, grouped, plain } from '../event/words.ts';
import type { Verification } from '../ledger/verify.ts';
import type { Opening } from '../proof/opening.ts';
import type { BundleVerification, SoundBundle } from '../proof/verify-bundle.ts';
import { styled } from './output.ts';

const REWRITABLE = 'Whoever can read the signing key, as any program of its user can, could have rewritten';

const passed = (text: string): string => `${styled('green', '✓')} ${plain(text)}`;
const failed = (text: string): string => `${styled('red', '✗')} ${plain(text)}`;
const said = (lines: (string | false)[]): string[] => lines.filter((line) => line !== false);

function anchorLine(anchored: number, size: number, remedy: string): string {
  if (anchored === 0) return `Not anchored. ${REWRITABLE} the log. ${remedy}`;
  const later = anchored < size ? ` ${REWRITABLE} later ones.` : '';
  return `The log is anchored through record ${anchored - 1}: those hold against anyone who cannot change the anchor.${later}`;
}

const prunedLine = (pruned: number): string | false =>
  pruned > 0 && `${count(pruned, 'record')} pruned, as the log itself says: only the hashes are left.`;

export function ledgerLines({ fault, records, signed, anchored, pruned, gaps }: Verification): string[] {
  if (fault) {
    const reach = records > 0 ? `Records 0 to ${records - 1} agree with their hashes.` : 'No record is proved.';
    return [failed(`The log does not verify. ${fault.message}`), reach];
  }
  return said([
    passed(`The log verifies: ${count(records, 'record')}.`),
    signed > 0 && `Signed through record ${signed - 1}.`,
    signed < records && `${count(records - signed, 'newer record')} will be signed by the next checkpoint.`,
    anchorLine(anchored, records, 'Keep a checkpoint elsewhere with `gatelog anchor`, or give one to --anchor.'),
    prunedLine(pruned),
    gaps > 0 && `The log tells of ${count(gaps, 'gap')}: see \`gatelog log --type gap\`.`,
  ]);
}

function holdings({ scope, records, size }: SoundBundle): string {
  if (scope.kind === 'log') return `the whole log, ${count(records, 'record')}`;
  const whose = scope.kind === 'session' ? `, those of session ${scope.session}` : '';
  return `a selection, ${grouped(records)} of the log's ${count(size, 'record')}${whose}`;
}

export function bundleLines(found: BundleVerification): string[] {
  if (!found.ok) return [failed(`The bundle does not verify. ${found.fault.message}`)];
  const { scope, signer, key, exporter, anchored, anchorsUnchecked, size, pruned, gaps } = found;
  const unknown = `The signer is unknown: anyone could have made this bundle. It names the key ${key}; get the log's key from its keeper, and give it to --key.`;
  return said([
    passed(`The bundle verifies: ${holdings(found)}.`),
    signer === 'pinned'
      ? plain(`Signed by ${key}, which is the pinned key or took over from it.`)
      : styled('yellow', plain(unknown)),
    exporter !== key && plain(`Its records were chosen by the holder of ${exporter}.`),
    scope.kind === 'session' &&
      "That the log holds no more of this session is the exporter's word. Only a whole log proves it.",
    anchorLine(anchored, size, 'If a checkpoint was kept elsewhere, give it to --anchor.'),
    anchorsUnchecked > 0 && `The bundle has no proof for ${count(anchorsUnchecked, 'anchor')}.`,
    prunedLine(pruned),
    gaps > 0 && `It tells of ${count(gaps, 'gap')}.`,
  ]);
}

export function openingLines(openings: Opening[], path: string): string[] {
  if (openings.length === 0) return [failed(`${path} opens none of the commitments whose salts are at hand.`)];
  return openings.map(({ seq, field, ignoring }) =>
    passed(`${path} is the ${field} of record ${seq}${ignoring ? `, but for ${ignoring}` : ''}.`),
  );
}
