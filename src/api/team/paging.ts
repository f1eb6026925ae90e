import type { SelectQueryBuilder } from 'kysely';
import { z } from 'zod';
import { limit, whole } from '../schemas/common.ts';

const PAGE = 100;

export const paging = z.object({ offset: whole.default(0), limit: limit(PAGE) });

export const nextOffset = z.number().optional().describe('The `offset` of the next page');

/** At most a page of them, with commas between. */
export const listOf = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z
    .string()
    .transform((text): unknown[] => text.split(','))
    .pipe(z.array(item).max(PAGE));

export async function pageOf<Tables, Table extends keyof Tables, Row>(
  query: SelectQueryBuilder<Tables, Table, Row>,
  { offset, limit }: z.infer<typeof paging>,
): Promise<{ rows: Row[]; next?: number }> {
  const rows = (await query
    .limit(limit + 1)
    .offset(offset)
    .execute()) as Row[];
  return { rows: rows.slice(0, limit), next: rows.length > limit ? offset + limit : undefined };
}
