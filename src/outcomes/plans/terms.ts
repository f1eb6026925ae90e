import type { PlanRow, TermsRow } from '../../ledger/outcome-rows.ts';
import type { Sqlite } from '../../ledger/sqlite.ts';
import type { Patterns } from '../../policy/schema.ts';
import type { Place } from '../../session/place.ts';

/** What a plan is for, in the agent's words, and what it needs. */
export type Terms = Patterns & { title: string };

/** The plan that holds a session: its own, else one that was confirmed for its whole project. */
export function planInForce(db: Sqlite, session: string, { project }: Place): { id: string; terms: Terms } | undefined {
  const sql = "SELECT * FROM plans JOIN terms USING (id) WHERE status = 'active' AND (session = ? OR session IS NULL)";
  const rows = db.all<PlanRow & TermsRow>(sql, session);
  const row = rows.find((each) => each.session !== null) ?? rows.find((each) => project.includes(each.project));
  return row && { id: row.id, terms: JSON.parse(row.terms ?? '{}') };
}
