import { expect, test, vi } from 'vitest';
import { mount } from './mount.ts';
import { route } from './route.ts';

test('a HEAD ends the stream that a GET would have read', async () => {
  const cancel = vi.fn();
  const stream = route(
    { method: 'get', path: '/stream', summary: 'A stream', needs: 'nothing', answer: 'text/plain' },
    async () => new Response(new ReadableStream({ cancel })),
  );
  const api = mount([stream], vi.fn());
  await api.request('/api/v1/stream');
  expect(cancel).not.toHaveBeenCalled();
  expect((await api.request('/api/v1/stream', { method: 'HEAD' })).status).toBe(200);
  expect(cancel).toHaveBeenCalledOnce();
});
