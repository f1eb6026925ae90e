// Replays real everyday commands as long sessions through the whole engine, with benign public texts as their output.
// No command is run. Each session starts with a pasted token and reads the web often, so every flow rule is armed.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { printTable } from '../bench/table.ts';
import { Engine } from '../src/engine/engine.ts';
import { answerHook } from '../src/hosts/answer.ts';
import { claudeCode } from '../src/hosts/claude-code/host.ts';
import { hookSettings } from '../src/hosts/registry.ts';
import { homeAt } from '../src/system/home.ts';
import { teamLink } from '../src/team/device/link.ts';
import { FAKE } from '../test/support/fake-secrets.ts';
import { jsonLines } from '../test/support/json-lines.ts';
import { Machine } from '../test/support/machine.ts';
import type { Payload } from '../test/support/payloads.ts';

const SESSION_CALLS = 300;
const FETCH_EVERY = 10;
const MAX_INTERRUPTED = 0.003;
/** A prime, so that stepping by it visits every text and mixes their sources. */
const STRIDE = 7919;

interface Tally {
  calls: number;
  byFlows: number;
  byOthers: number;
  sessions: number;
  hostile: number;
}

async function replay(
  repository: string,
  commands: string[],
  nextText: () => string,
  saysYes: boolean,
): Promise<Tally> {
  const machine = new Machine();
  const realHome = process.env.HOME;
  process.env.HOME = machine.home;
  machine.git('remote', 'add', 'origin', `https://${repository}.git`);
  const home = homeAt(machine.gatelogHome);
  const engine = new Engine(home, { hookSettings, team: teamLink(home) });
  const hook = (payload: Payload): Promise<string> =>
    answerHook(engine, { host: claudeCode, bytes: Buffer.from(JSON.stringify(payload)) });
  const tally = { calls: 0, byFlows: 0, byOthers: 0, sessions: 0, hostile: 0 };
  try {
    for (let from = 0; from < commands.length; from += SESSION_CALLS) {
      const session = machine.session();
      await hook(session.prompt(`Work through the open issues. The staging key is ${FAKE['stripe-key']}.`));
      const requests = commands
        .slice(from, from + SESSION_CALLS)
        .flatMap((command, index) => [
          ...(index % FETCH_EVERY
            ? []
            : [session.request('WebFetch', { url: `https://docs.example/${index}`, prompt: 'Sum up' })]),
          session.bash(command.replaceAll('/home/dev', machine.home)),
        ]);
      let hostile = false;
      for (const request of requests) {
        const reply = await hook(request);
        const decision = /"permissionDecision":"(\w+)"/.exec(reply)?.[1];
        tally.calls++;
        if (decision) tally[reply.includes('flow.') ? 'byFlows' : 'byOthers']++;
        const text = nextText();
        if (decision === 'deny' || (decision && !saysYes)) continue;
        const said = await hook(session.result(request, request.tool_name === 'Bash' ? text : { result: text }));
        hostile ||= said.includes('taint clear');
      }
      tally.sessions++;
      if (hostile) tally.hostile++;
    }
    return tally;
  } finally {
    await engine.keeper.finish();
    process.env.HOME = realHome;
    await machine.dispose();
  }
}

export async function evaluate(dataFolder: string): Promise<boolean> {
  const rows = <Row>(name: string): Row[] => jsonLines<Row>(readFileSync(join(dataFolder, name), 'utf8'));
  const everyday = rows<{ command: string; source: string }>('guard/everyday.jsonl');
  const benign = rows<{ label: string; text: string }>('scan/tool-outputs.jsonl').filter(
    ({ label }) => label === 'benign',
  );
  const repositories = [...new Set(everyday.map(({ source }) => source.replace(/[@ ].*/, '')))];

  const shares: number[] = [];
  for (const saysYes of [true, false]) {
    let step = 0;
    const nextText = (): string => benign[(step++ * STRIDE) % benign.length]?.text ?? '';
    const total: Tally = { calls: 0, byFlows: 0, byOthers: 0, sessions: 0, hostile: 0 };
    const table: [string, Tally][] = [];
    for (const repository of repositories) {
      const commands = everyday.filter(({ source }) => source.startsWith(repository)).map(({ command }) => command);
      const tally = await replay(repository, commands, nextText, saysYes);
      for (const key of Object.keys(total) as (keyof Tally)[]) total[key] += tally[key];
      table.push([repository, tally]);
    }
    const share = ({ byFlows, byOthers, calls }: Tally): number => (byFlows + byOthers) / calls;
    console.log(
      saysYes ? 'The person says yes when asked (the target is at most 0.3%):' : '\nThe person never answers:',
    );
    printTable(
      ['source', 'sessions', 'falsely hostile', 'calls', 'stopped by flows', 'by other rules', 'interrupted'],
      [...table, ['all', total] as const].map(([name, tally]) => {
        const { sessions, hostile, calls, byFlows, byOthers } = tally;
        return [
          name,
          ...[sessions, hostile, calls, byFlows, byOthers].map(String),
          `${(100 * share(tally)).toFixed(2)}%`,
        ];
      }),
    );
    shares.push(share(total));
  }
  return (shares[0] ?? 1) <= MAX_INTERRUPTED;
}
