import type { Command } from 'commander';
import { readCheckpoint } from '../../ledger/checkpoints.ts';
import { signerOf } from '../../ledger/identity.ts';
import { withLedger } from '../../ledger/with-ledger.ts';
import { toBase64 } from '../../proof/primitives.ts';
import { homeOf, jsonOption } from '../options.ts';
import { printJson } from '../output.ts';

export function define(command: Command): void {
  command
    .description("print the log's signed head, to keep elsewhere")
    .addOption(jsonOption())
    .action(async ({ json }: { json?: boolean }) => {
      const home = homeOf(command);
      const key = await withLedger(home, (ledger) => signerOf(ledger.identity).key.text);
      const { origin, size, root, note } = readCheckpoint(home);
      if (json) printJson({ origin, size, root: toBase64(root), key, note });
      else process.stdout.write(note);
    });
}
