import { graphOf } from '../../evidence/graph/graph-of.ts';
import { clearAlarm, readTaint } from '../../flow/taint.ts';
import { readCheckpoint } from '../../ledger/checkpoints.ts';
import { readIdentity } from '../../ledger/identity.ts';
import { Ledger } from '../../ledger/ledger.ts';
import { logAt } from '../../ledger/signed-log.ts';
import { withLedger } from '../../ledger/with-ledger.ts';
import { storedState } from '../../session/stored-state.ts';
import type { Home } from '../../system/home.ts';
import type { Abilities } from '../abilities.ts';
import { taint } from '../schemas/taint.ts';
import { Auditor } from './auditor.ts';
import { diagnose } from './doctor.ts';
import { offThread, streamOffThread } from './off-thread.ts';
import { laptopOutcomes } from './outcomes.ts';
import type { Reader } from './reader.ts';
import { tryCommand } from './trial.ts';

/** Up to here, a session is read in less time than a thread takes to start. */
const QUICK_RECORDS = 3000;

/** `version` differs whenever the log or its checkpoint does. */
export function laptopAbilities(home: Home, reader: Reader, version: () => string): Required<Abilities> {
  const auditor = new Auditor(home, reader, version);
  return {
    receipts: {
      async signedThrough(_log, seq) {
        if (readCheckpoint(home).size <= seq) await withLedger(home, () => undefined);
        return logAt(readCheckpoint(home), home, new Ledger(reader.current().sqlite, readIdentity(home)));
      },
    },
    integrity: async ({ afresh }) => auditor.report(afresh),
    taint: {
      of: async ({ session }) => taint.parse(readTaint(storedState(reader.current().sqlite, session))),
      clear: ({ session }, seq, { actor, via }) =>
        withLedger(home, (ledger) =>
          ledger.db.transact(() => {
            const draft = clearAlarm(storedState(ledger.db, session), seq);
            ledger.note({ ...draft, fields: { ...draft.fields, via } }, { session, actor });
          }),
        ),
    },
    graph: ({ log, session, records }) =>
      records > QUICK_RECORDS ? offThread('graph', home, session) : graphOf(reader.current().queries, log, session),
    export: (what) => streamOffThread('export', home, what),
    usage: (session) => offThread('usage', home, session),
    async reveal({ seq }, { actor, via }) {
      const revealed = await offThread('reveal', home, seq);
      // It belongs to no session, so that looking at an old one does not make it the latest.
      await withLedger(home, (ledger) =>
        ledger.note({ type: 'record.revealed', fields: { about: seq, via } }, { actor }),
      );
      return revealed;
    },
    outcomes: laptopOutcomes(home),
    doctor: ({ probing }) => diagnose(home, probing),
    trial: (draft, command, folder) => tryCommand(home, draft, command, folder),
    replay: (boundaries, since) => offThread('replay', home, boundaries, since),
  };
}
