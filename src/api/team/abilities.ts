import { witnessedLog } from '../../team/logs/signed-log.ts';
import type { Abilities } from '../abilities.ts';
import { evidenceAbilities } from './evidence-abilities.ts';
import type { TeamAccess } from './team-access.ts';

/** What needs a device's transcripts, files or session state is left out. */
export function teamAbilities({ store, workspace }: TeamAccess['team']): Abilities {
  return {
    ...evidenceAbilities({ store, workspace }),
    receipts: { signedThrough: (log, seq) => witnessedLog(store, workspace, log, seq) },
  };
}
