import type { Command } from 'commander';
import { withSignedLog } from '../../ledger/signed-log.ts';
import { toBase64 } from '../../proof/primitives.ts';
import { homeOf, jsonOption } from '../options.ts';
import { printJson } from '../output.ts';

export function define(command: Command): void {
  command
    .description("print the log's signed head, to keep elsewhere")
    .addOption(jsonOption())
    .action(async ({ json }: { json?: boolean }) => {
      const { checkpoint, signer } = await withSignedLog(homeOf(command), async (source) => source);
      const { origin, size, root, note } = checkpoint;
      if (json) printJson({ origin, size, root: toBase64(root), key: signer.key.text, note });
      else process.stdout.write(note);
    });
}
