// A small log with one of everything that an export has to carry.
import { prune } from '../../src/evidence/prune.ts';
import type { Ledger } from '../../src/ledger/ledger.ts';
import { rotateKey } from '../../src/ledger/rotate.ts';
import { withLedger } from '../../src/ledger/with-ledger.ts';
import type { Home } from '../../src/system/home.ts';

const CLASSES = { Read: 'fs_read', Edit: 'fs_write', Bash: 'shell', WebFetch: 'network', '=mcp__a__b': 'mcp' };
const ENDS = [
  { type: 'tool.completed', outcome: 'completed' },
  { type: 'tool.failed', outcome: 'failed', exitCode: 3 },
  { type: 'tool.denied', outcome: 'refused' },
  { type: 'tool.completed', outcome: 'background' },
];

/** Five calls in each session; the last never ends. */
export function addSessions(ledger: Ledger, sessions: string[]): void {
  for (const [at, [tool, toolClass]] of Object.entries(CLASSES).entries()) {
    for (const session of sessions) {
      const subagent = at === 1 ? { agent: 'a1', agentType: 'Explore' } : {};
      const stamp = { host: 'claude-code', session, prompt: 'p1', ...subagent };
      const call = { call: `${session}-${at}`, tool, class: toolClass };
      const ruling = at === 2 ? { decision: 'wall', rules: ['@Pushes, "main"'] } : { decision: 'pass' };
      const details = { reads: [`/work/${session}/ä\uFFFD"\\.txt`] };
      const request = { type: 'tool.requested', fields: { ...call, ...ruling }, content: { input: { at } }, details };
      const { seq } = ledger.note(request, stamp);
      const { type, ...fields } = ENDS[at] ?? {};
      if (type) ledger.note({ type, fields: { ...call, ...fields, request: seq }, content: { output: 'ok' } }, stamp);
    }
  }
}

/** Sessions `one` and `two`, a pruned session, and a rotation. Gives the key from before it. */
export function writeSampleLog(home: Home): Promise<string> {
  return withLedger(home, async (ledger) => {
    addSessions(ledger, ['one', 'gone', 'two']);
    await prune(home, ledger, { erase: 'records', session: 'gone' }, {});
    return (await rotateKey(home, ledger, {})).from;
  });
}
