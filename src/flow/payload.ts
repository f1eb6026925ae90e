import { basename } from 'node:path';
import { type Analysis, programOf, type SendEffect, type Statement } from '../event/effect.ts';

/** These send only what their arguments say. Any other program may send its standard input. */
const TAKES_ARGUMENTS = /^(?:curl|wget)$/;
/** An argument that stands for data from elsewhere in the command: a substitution, a variable or standard input. */
const INDIRECT = /[$`]|(?:^|[=@<])(?:-|\/dev\/stdin)$/;

/** Whether another part of the command could feed a send: through a variable, a pipe or a file that it writes. */
function isFed(command: string, { effects }: Analysis, send: SendEffect, statement: Statement): boolean {
  const { carries, purpose, files = [] } = send;
  if (purpose === 'push' || (purpose && !carries)) return false;
  if (files.length || statement.argv.some((word) => INDIRECT.test(word))) return true;
  if (!carries) return false;
  const written = effects.flatMap((effect) => (effect.kind === 'write' ? basename(effect.path) : []));
  if (written.slice(0, 50).some((name) => statement.argv.some((word) => word.endsWith(name)))) return true;
  return !TAKES_ARGUMENTS.test(programOf(statement)) && (!purpose || /\||<</.test(command));
}

/** The texts that may travel with a send. A secret elsewhere, as in `KEY=… npm test && curl …`, is in local use. */
export function payloadOf(command: string, analysis: Analysis, send: SendEffect, statement?: Statement): string[] {
  const own = [...(statement?.argv ?? []), send.url ?? ''];
  if (statement && !isFed(command, analysis, send, statement)) return own;
  return [...own, command, ...analysis.statements.flatMap(({ argv }) => argv)];
}
