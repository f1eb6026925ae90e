import { GatelogError, messageOf } from '../event/error.ts';
import { plain } from '../event/words.ts';

export const EXIT = { fine: 0, no: 1, couldNotRun: 2 } as const;

/** The one place where the command line shows an error. */
export function reportError(error: unknown): void {
  const hint = error instanceof GatelogError ? error.hint : 'Run `gatelog doctor` to look for the cause.';
  process.stderr.write(`gatelog: ${plain(messageOf(error))}\n${plain(hint)}\n`);
  process.exitCode = EXIT.couldNotRun;
}
