import type { HookedEvent } from '../host.ts';

export const EVENTS: readonly HookedEvent[] = [
  { name: 'SessionStart', observed: true },
  { name: 'UserPromptSubmit', observed: true },
  { name: 'PreToolUse', guarded: true, observed: true },
  { name: 'PostToolUse', observed: true },
  { name: 'SubagentStart' },
  { name: 'SubagentStop', slow: true },
  { name: 'Stop', slow: true, observed: true },
  { name: 'PreCompact' },
  { name: 'PostCompact' },
  { name: 'SessionEnd', observed: true },
];
