import type { HookedEvent, Host } from '../host.ts';
import { settingsFiles, transcriptsFolder } from './folders.ts';
import { originOf, parse } from './parse.ts';
import { reply } from './reply.ts';

const EVENTS: readonly HookedEvent[] = [
  { name: 'SessionStart', observed: true },
  { name: 'UserPromptSubmit', observed: true },
  { name: 'PreToolUse', guarded: true, observed: true },
  { name: 'PreSkillShellCommand', guarded: true, observed: true },
  { name: 'PostToolUse', observed: true },
  { name: 'PostToolUseFailure', observed: true },
  { name: 'PermissionDenied' },
  { name: 'PostToolBatch', background: true, observed: true },
  { name: 'SubagentStart', observed: true },
  { name: 'SubagentStop', slow: true, observed: true },
  { name: 'Stop', slow: true, observed: true },
  { name: 'StopFailure' },
  { name: 'PreCompact', observed: true },
  { name: 'PostCompact', observed: true },
  { name: 'ConfigChange', observed: true },
  { name: 'DirectoryAdded' },
  { name: 'SessionEnd', observed: true },
];

export const claudeCode: Host = {
  name: 'claude-code',
  title: 'Claude Code',
  events: EVENTS,
  profile: {
    program: 'claude',
    ask: 'asks the person; a hold in auto and dontAsk modes',
    flag: 'tells the agent',
    callIds: true,
    exitCodes: 'from the failure event',
    withholds: "any output but a failure's",
    onCrash: 'the call is refused',
  },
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
