import { GatelogError } from '../../event/error.ts';
import { applyChange } from '../../install/file-change.ts';
import { withLedger } from '../../ledger/with-ledger.ts';
import { hashOfPolicy } from '../../policy/memory.ts';
import { parsePolicy } from '../../policy/parse.ts';
import { sha256Base64Url } from '../../proof/primitives.ts';
import { readText } from '../../system/files.ts';
import type { Home } from '../../system/home.ts';
import type { PolicyStore } from '../access.ts';

const versionOf = (text = ''): string => sha256Base64Url(text).slice(0, 22);

/** The person's own policy. A draft has plain line feeds, as in a text box, and the file keeps its own endings. */
export const policyFile = (home: Home): PolicyStore => ({
  async read() {
    const text = readText(home.policy) ?? '';
    return { text: text.replaceAll('\r\n', '\n'), version: versionOf(text), source: home.policy };
  },

  save: ({ text, version }, { actor, via }) =>
    withLedger(home, (ledger) =>
      // The file is replaced last, so a save that cannot be sealed does not happen.
      ledger.db.transact(() => {
        const before = readText(home.policy);
        if (versionOf(before) !== version) {
          const hint = 'Load the saved policy, and make your change again.';
          throw new GatelogError('conflict', 'The policy has changed since this draft was started.', hint);
        }
        const source = hashOfPolicy(parsePolicy(text, 'The draft'));
        ledger.note({ type: 'policy.saved', fields: { source, via } }, { actor });
        const after = before?.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text;
        applyChange(home, { path: home.policy, before, after });
      }),
    ),
});
