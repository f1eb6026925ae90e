import type { Body } from '../event/record.ts';

/** The copies of a body's fields that queries use. Verification checks each against the body. */
export interface Columns {
  time: number;
  type: string;
  session: string | null;
  tool: string | null;
  decision: string | null;
}

export const columnsOf = (body: Body): Columns => ({
  time: Date.parse(body.time),
  type: body.type,
  session: body.session ?? null,
  tool: body.tool ?? null,
  decision: body.decision ?? null,
});
