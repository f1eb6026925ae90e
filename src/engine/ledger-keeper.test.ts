import { expect, test } from 'vitest';
import { makeReadOnly } from '../../test/support/read-only.ts';
import { newHome } from '../../test/support/test-home.ts';
import { openLedger } from '../ledger/open.ts';
import { ifPossible } from '../system/attempt.ts';
import { LedgerKeeper } from './ledger-keeper.ts';

test('a ledger that was read-only when first wanted is written once that is mended', async ({ skip }) => {
  const home = newHome();
  const [other, keeper] = [openLedger(home), new LedgerKeeper(home)];
  const undo = ifPossible(() => makeReadOnly(home.folder)) ?? skip('root may not mount here');
  const meanwhile = ifPossible(() => keeper.ready().note({ type: 'doctor.probed' }));
  undo();
  expect([meanwhile, keeper.ready().note({ type: 'doctor.probed' }).seq]).toEqual([undefined, 0]);
  await keeper.finish();
  other.db.close();
});
