import { EXPORTERS } from '../../evidence/export/formats.ts';
import { graphOf } from '../../evidence/graph/graph-of.ts';
import type { Selection } from '../../ledger/query-bundles.ts';
import { cursorOf } from '../../team/logs/cursors.ts';
import { witnessedLog } from '../../team/logs/signed-log.ts';
import type { Abilities } from '../abilities.ts';
import type { TeamAccess } from './team-access.ts';

export function evidenceAbilities({ store, workspace }: TeamAccess['team']): Pick<Abilities, 'graph' | 'export'> {
  return {
    graph: ({ log, session }) => graphOf(store.queries, log, session),
    async *export({ log, session, format, details }) {
      const source = await witnessedLog(store, workspace, log);
      // No prune record in a device's log covers what retention erased, so the rest goes out with a proof each.
      const isWhole =
        source.checkpoint.origin === workspace.identity.origin || (await cursorOf(store.db, log, 'retention')) === 0;
      const chosen: Selection =
        session === undefined ? { kind: isWhole ? 'log' : 'records' } : { kind: 'session', session };
      yield* EXPORTERS[format](source, chosen, { details });
    },
  };
}
