import { z } from 'zod';
import type { Access } from '../access.ts';
import { countOpenReviews, searchReviews } from '../queries/reviews.ts';
import { found, type Route, route } from '../route.ts';
import { limit, whole, word } from '../schemas/common.ts';
import { type Review, review, reviewAnswer, reviewPage } from '../schemas/reviews.ts';

const params = z.object({ id: word });

const visibleReview = async ({ db, logs }: Access, id: string): Promise<Review> =>
  found((await searchReviews(db, logs, { id, limit: 1 }))[0], 'review');

const list = route(
  {
    method: 'get',
    path: '/reviews',
    summary: 'Reviews of held and flagged calls, the newest first',
    needs: 'read',
    query: z.object({
      status: z.enum(['open', 'decided']).optional(),
      response: z.enum(['hold', 'flag']).optional(),
      offset: whole.default(0),
      limit: limit(50),
    }),
    answer: reviewPage,
  },
  async ({ access: { db, logs }, query }) => {
    const reviews = await searchReviews(db, logs, query);
    const next = reviews.length === query.limit ? query.offset + query.limit : undefined;
    return { reviews, next, open: await countOpenReviews(db, logs) };
  },
);

const one = route(
  { method: 'get', path: '/reviews/{id}', summary: 'One review', needs: 'read', params, answer: review },
  async ({ access, params: { id } }) => {
    const shown = await visibleReview(access, id);
    return { ...shown, objections: await access.objectionsTo?.(shown) };
  },
);

const decide = route(
  {
    method: 'post',
    path: '/reviews/{id}/answer',
    summary: 'Approve or reject. An approved hold lets the identical call run once',
    needs: 'decide',
    params,
    body: reviewAnswer,
    answer: review,
  },
  async ({ access, person, params: { id }, body }) => {
    await access.decideReview(await visibleReview(access, id), { ...body, ...person });
    return visibleReview(access, id);
  },
);

export const REVIEW_ROUTES: Route[] = [list, one, decide];
