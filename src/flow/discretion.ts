import type { Call } from '../event/call.ts';
import type { Effect } from '../event/effect.ts';
import type { Json } from '../event/json.ts';
import { redact } from '../scan/secrets/redact.ts';
import type { Opinion, Situation } from '../session/decider.ts';

/** More than a record keeps of a command. */
const KEPT_CHARS = 40_000;
const NO_NAMES = { programs: undefined, hosts: undefined, reads: undefined, writes: undefined, deletes: undefined };

function nameIn(effect: Effect): string {
  if (effect.kind === 'run') return `${effect.program} ${effect.subcommand}`;
  // The host has been put in lower case, which its URL has not.
  if (effect.kind === 'send') return /\/\/(?:[^/]*@)?([^/?#]*)/.exec(effect.url ?? '')?.[1] ?? effect.host ?? '';
  return 'path' in effect ? effect.path : '';
}

/**
 * A record may keep a call's command, hosts and paths. Redaction knows a secret only by its shape or its place, so where
 * a bare or encoded one would be left in them, they are not kept.
 */
export async function keepOutOfDetails(
  { analysis }: Situation,
  { action }: Call,
  findSecrets: (value: Json) => Promise<unknown[]>,
): Promise<Opinion> {
  const command = action.kind === 'shell' ? redact(action.command.slice(0, KEPT_CHARS)).replace(/['"]/g, '') : '';
  const names = redact([...new Set(analysis.effects.map(nameIn))].join('\n'));
  if ((await findSecrets([command, names])).length === 0) return {};
  return { holdsSecret: true, details: (await findSecrets(names)).length ? NO_NAMES : undefined };
}
