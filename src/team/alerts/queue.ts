import type { Tx } from '../store/store.ts';
import type { MemberRow } from '../store/tables.ts';
import type { Workspace } from '../workspace.ts';

/** It never holds a call's text, since it travels further than the console. */
export interface Alert {
  kind: string;
  title: string;
  text: string;
  /** The page of the console that has the rest. */
  path: string;
}

/** Queued with the change that it tells of, so that it outlives the replica. */
export function queueAlert(tx: Tx, { id, settings }: Workspace, to: MemberRow[], alert: Alert): Promise<void> {
  const addresses = to.flatMap(({ email, joined }) => (joined !== null && email ? email : []));
  const row = { workspace: id, message: JSON.stringify(alert), due: Date.now(), attempts: 0 };
  const recipients = [...(settings.webhook ? [null] : []), ...addresses];
  return tx.insertAll(
    'alerts',
    recipients.map((recipient) => ({ ...row, recipient })),
  );
}
