import { expect, it, onTestFinished } from 'vitest';
import { startPostgres } from '../../../test/support/postgres.ts';
import { lookAt } from '../../../test/support/read-back.ts';

it('reads rows back with bound values, and can write nothing, even as the superuser', async () => {
  const { url, password, query: ask, stop } = await startPostgres();
  onTestFinished(stop);
  await ask(
    "CREATE TABLE orders (id int, name text, total numeric(8, 2), paid bool); INSERT INTO orders VALUES (1, 'O''Neil', 9.5, true); CREATE SEQUENCE tickets",
  );
  await ask('CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS $$ DELETE FROM orders RETURNING id $$');
  const look = (query: string, v = '1', expected = {}, secret = password) =>
    lookAt({ postgres: { url, credential: 'c', query, ...expected } }, { v }, { secret });

  expect(
    (await look('SELECT * FROM orders WHERE id = {v};', '1', { rows: 1, row: { total: 9.5, paid: true } })).is,
  ).toBe('met');
  expect((await look('SELECT * FROM orders WHERE name = {v}', "O'Neil")).is).toBe('met');
  expect((await look('SELECT * FROM orders WHERE name = {v}', "x' OR '1'='1")).is).toBe('unmet');
  expect(await look('SELECT * FROM orders', '1', { row: { paid: false } })).toEqual({
    is: 'unmet',
    finding: 'paid is not false.',
  });
  for (const write of [
    'DELETE FROM orders',
    'SELECT wipe()',
    "SELECT nextval('tickets')",
    'SELECT 1) a; COMMIT; SELECT * FROM (SELECT wipe()',
  ]) {
    expect((await look(write)).is).toBe('barred');
  }
  expect(await ask('SELECT count(*)::int FROM orders')).toEqual([{ count: 1 }]);
  expect((await look("SELECT repeat('x', 6000000)")).finding).toContain('4 MB');
  expect(await look('SELECT 1', '1', {}, 'wrong')).toEqual({
    is: 'barred',
    finding: 'PostgreSQL refused (SQLSTATE 28P01).',
  });
  stop();
  expect(await look('SELECT 1')).toEqual({ is: 'unseen', finding: 'The read-back failed (ECONNREFUSED).' });
});
