import type { HookedEvent, Host } from '../host.ts';
import { settingsFiles, transcriptsFolder } from './folders.ts';
import { originOf, parse } from './parse.ts';
import { reply } from './reply.ts';

const EVENTS: readonly HookedEvent[] = [
  { name: 'SessionStart' },
  { name: 'UserPromptSubmit' },
  { name: 'PreToolUse', guarded: true },
  { name: 'PreSkillShellCommand', guarded: true },
  { name: 'PostToolUse' },
  { name: 'PostToolUseFailure' },
  { name: 'PermissionDenied' },
  { name: 'PostToolBatch' },
  { name: 'SubagentStart' },
  { name: 'SubagentStop', slow: true },
  { name: 'Stop', slow: true },
  { name: 'StopFailure' },
  { name: 'PreCompact' },
  { name: 'PostCompact' },
  { name: 'ConfigChange' },
  { name: 'DirectoryAdded' },
  { name: 'SessionEnd' },
];

export const claudeCode: Host = {
  name: 'claude-code',
  title: 'Claude Code',
  events: EVENTS,
  hookSettings: (folders) => Object.values(settingsFiles(folders)),
  origin: originOf,
  parse: async (eventName, payload, home) => {
    const event = parse(eventName, payload);
    if (event.type !== 'settings.changed' || event.path === undefined) return event;
    const { disconnects } = await import('./disconnects.ts');
    return { ...event, disconnects: disconnects(event.path, EVENTS, home) };
  },
  reply,
  transcripts: async (userHome, paths) =>
    (await import('./transcripts/find.ts')).findTranscripts(paths.length > 0 ? paths : [transcriptsFolder(userHome)]),
  setup: async () => (await import('./setup.ts')).setup,
};
