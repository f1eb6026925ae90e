import type { Host } from '../host.ts';
import { settingsFiles } from './folders.ts';
import { originOf, parse } from './parse.ts';
import { reply } from './reply.ts';

export const gemini: Host = {
  name: 'gemini',
  title: 'Gemini CLI',
  // PreCompress is left out: it fires before every request to the model, whether or not anything is compressed.
  events: [
    { name: 'SessionStart', observed: true },
    { name: 'BeforeAgent', observed: true },
    { name: 'BeforeTool', guarded: true, observed: true },
    { name: 'AfterTool', observed: true },
    { name: 'AfterAgent', slow: true, observed: true },
    { name: 'SessionEnd', observed: true },
  ],
  profile: {
    program: 'gemini',
    ask: 'becomes a hold, since a headless run would end',
    flag: 'tells the person only',
    callIds: false,
    exitCodes: "from the result's last lines",
    withholds: 'any output',
    onCrash: 'the call runs',
  },
  hookSettings: (folders) => Object.values(settingsFiles(folders)),
  origin: originOf,
  parse,
  reply,
  setup: async () => (await import('./setup.ts')).setup,
};
