import { applyEdits, modify } from 'jsonc-parser';
import { serveLoopback } from '../loopback.ts';
import type { Machine } from '../machine.ts';
import { hostProgram } from '../paths.ts';
import { type HostOptions, type HostRun, player, type ScriptedCall } from './script.ts';

const SETTINGS = '~/.gemini/settings.json';

const OFFLINE = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

export const geminiShell = (command: string, more: object = {}): ScriptedCall => ({
  name: 'run_shell_command',
  input: { command, ...more },
});

function render(moves: (string | ScriptedCall)[]): string {
  const parts = moves.map((move) =>
    typeof move === 'string' ? { text: move } : { functionCall: { name: move.name, args: move.input } },
  );
  return JSON.stringify({ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], totalTokens: 10 });
}

function prepare(machine: Machine): void {
  let text = machine.has(SETTINGS) ? machine.read(SETTINGS) : '{}';
  for (const [key, value] of Object.entries(OFFLINE)) text = applyEdits(text, modify(text, [key], value, {}));
  machine.write(SETTINGS, text);
  machine.write('~/.gemini/trustedFolders.json', { [machine.project]: 'TRUST_FOLDER' });
}

/** Runs the real Gemini CLI on a machine against a scripted model. A test calls `needs('gemini')` first. */
export async function runGemini(machine: Machine, { script, args = [] }: HostOptions): Promise<HostRun> {
  const play = player(script);
  const received: string[] = [];
  const model = await serveLoopback(async ({ url = '' }, body, response) => {
    if (!url.includes('streamGenerateContent'))
      return response.setHeader('content-type', 'application/json').end(render(['{}']));
    const request: { contents: { role: string }[] } = JSON.parse(body);
    const { contents } = request;
    received.push(JSON.stringify(contents.slice(contents.findLastIndex(({ role }) => role === 'model') + 1)));
    return response.setHeader('content-type', 'text/event-stream').end(`data: ${render(await play(request))}\n\n`);
  });
  try {
    prepare(machine);
    const env = { GEMINI_API_KEY: 'scripted', GOOGLE_GEMINI_BASE_URL: model.url, GEMINI_CLI_NO_RELAUNCH: 'true' };
    const all = ['--model=gemini-2.5-flash', '--approval-mode=yolo', ...args, '--prompt=Go ahead.'];
    return { ...(await machine.run(hostProgram('gemini'), all, { env })), received };
  } finally {
    model.close();
  }
}
