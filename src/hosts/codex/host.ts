import type { Host } from '../host.ts';
import { EVENTS } from './events.ts';
import { configFile, hooksFile } from './folders.ts';
import { originOf, parse } from './parse.ts';
import { reply } from './reply.ts';

export const codex: Host = {
  name: 'codex',
  title: 'Codex',
  events: EVENTS,
  profile: {
    program: 'codex',
    ask: 'becomes a hold, since the tool would run',
    flag: 'tells the agent',
    callIds: true,
    exitCodes: 'from the transcript',
    withholds: 'any output that a hook sees',
    onCrash: 'the call is refused',
  },
  // config.toml can hold hooks too, and says which are trusted.
  hookSettings: (folders) =>
    (['user', 'project', 'managed'] as const).flatMap((scope) => [
      hooksFile(scope, folders),
      configFile(scope, folders),
    ]),
  origin: originOf,
  parse,
  reply,
  setup: async () => (await import('./setup.ts')).setup,
};
