import { isLoopback } from '../../shell/address.ts';
import type { Rule } from './rule.ts';

export const AIRGAP_RULE: Rule = {
  id: 'network.airgap',
  response: 'wall',
  preset: 'airgap',
  reason: 'The airgap preset keeps the agent off the network',
  safer: 'Work with what is on this machine.',
  find: (effect) => effect.kind === 'send' && !isLoopback(effect.host) && (effect.host ?? 'a remote service'),
  stops: ['curl https://example.com', 'git fetch', 'npm install', 'ssh box uptime', 'aws s3 ls'],
  passes: ['curl http://localhost:3000/health', 'git commit -m done', 'npm test'],
};

export const UNRESOLVED_RULE: Rule = {
  id: 'shell.unresolved',
  response: 'ask',
  preset: 'strict',
  reason: 'The strict preset asks about what cannot be resolved',
  safer: 'Spell out the command and its targets.',
  find: (effect) => {
    if (effect.kind === 'evaluate') return `the code in ${effect.from}`;
    if (effect.kind === 'send') return !effect.host && !effect.purpose && `the address ${effect.url ?? 'of a request'}`;
    return (
      (effect.kind === 'write' || effect.kind === 'delete') && /(^|\/)\$/.test(effect.path) && `the path ${effect.path}`
    );
  },
  stops: ['rm -rf "$TARGET"', 'eval "$(fnm env)"', 'curl "$URL"', '$TOOL build'],
  passes: ['OUT=dist; rm -rf "$OUT"', 'echo "$PATH"', 'tar xf a.tgz'],
};

/** It crosses no effect: the analysis itself says when it gave up. */
export const UNCHECKED_RULE: Rule = {
  id: 'shell.unchecked',
  response: 'ask',
  reason: 'Part of this call could not be checked',
  safer: 'Fix its syntax, or split it into smaller commands.',
  find: () => undefined,
  stops: ['echo "unclosed', 'if true; then ls'],
  passes: ['echo "closed"'],
};
