// The time that hooks add to a Bash call in the real Claude Code, taken from one request of the model to the next.
// That span holds every hook of the call: before it, after it, and after its batch.
import { runClaude } from '../test/support/hosts/claude-code.ts';
import { bash } from '../test/support/hosts/script.ts';
import { Machine } from '../test/support/machine.ts';
import { hostProgram } from '../test/support/paths.ts';
import { median, percentile } from './statistics.ts';
import { printTable } from './table.ts';

const ROUNDS = 7;
const CALLS = 40;
/** The host's first calls are slow with any hook or none, as it prepares its shell. */
const WARM_UP = 3;
const TARGET_RATIOS = { relay: 0.5, http: 0.2 };

interface Contender {
  name: string;
  connect(machine: Machine): unknown;
  /** Hooks fail open, and a hook that does nothing would look quick. */
  worked(machine: Machine, hookOutcomes: unknown[]): boolean | Promise<boolean>;
}

const noHook: Contender = { name: 'no hook', connect: () => {}, worked: (_, outcomes) => outcomes.length === 0 };

const peer: Contender = {
  name: 'cc-safety-net',
  connect(machine) {
    // Started without a shell or npx: the quickest way to run it.
    const hook = {
      type: 'command',
      command: process.execPath,
      args: [hostProgram('cc-safety-net'), 'hook', '--coding-cli'],
    };
    machine.write(machine.settingsFile, { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [hook] }] } });
  },
  worked: (_, outcomes) => outcomes.filter((outcome) => outcome === 'success').length === WARM_UP + CALLS,
};

function gatelog(name: string, ...flags: string[]): Contender {
  return {
    name,
    async connect(machine) {
      machine.program('claude', `exec '${hostProgram('claude')}' "$@"`);
      await machine.init(...flags);
    },
    worked: async (machine) =>
      (await machine.records()).filter(({ type }) => type === 'tool.completed').length === WARM_UP + CALLS,
  };
}

async function timeCalls(contender: Contender): Promise<number[]> {
  const machine = new Machine();
  try {
    await contender.connect(machine);
    const script = Array.from({ length: WARM_UP + CALLS }, (_, call) => bash(`echo ${call}`));
    const { exchanges, events, results } = await runClaude(machine, { script });
    const outcomes = events.filter(({ subtype }) => subtype === 'hook_response').map(({ outcome }) => outcome);
    const allRan = results.filter(({ isError }) => !isError).length === script.length;
    if (!allRan || !(await contender.worked(machine, outcomes)))
      throw new Error(`The run with ${contender.name} failed.`);
    const times = exchanges.filter(({ lane }) => lane === 'main').map(({ at }) => at);
    return times
      .slice(1)
      .map((at, call) => at - (times[call] ?? at))
      .slice(WARM_UP);
  } finally {
    await machine.dispose();
  }
}

export async function bench(): Promise<boolean> {
  const relay = gatelog('Gatelog');
  const http = gatelog('Gatelog over http', '--transport', 'http');
  const contenders = [noHook, peer, relay, http];
  const samples = new Map(contenders.map((contender) => [contender, [] as number[]]));
  // Each round starts with another contender, so that a drift in the machine's speed falls on all alike.
  for (let round = 0; round < ROUNDS; round++) {
    const first = round % contenders.length;
    for (const contender of [...contenders.slice(first), ...contenders.slice(0, first)]) {
      samples.get(contender)?.push(...(await timeCalls(contender)));
    }
  }
  const added = (contender: Contender): number =>
    median(samples.get(contender) ?? []) - median(samples.get(noHook) ?? []);
  console.log(`A Bash call in Claude Code: ${ROUNDS} interleaved sessions of ${CALLS} calls each`);
  printTable(
    ['hook', 'median ms', 'p95 ms', 'added ms', `ratio to ${peer.name}`],
    [...samples].map(([contender, times]) => [
      contender.name,
      median(times),
      percentile(times, 95),
      added(contender),
      added(contender) / added(peer),
    ]),
  );
  console.log(`Target: a ratio of at most ${TARGET_RATIOS.relay}, and over http at most ${TARGET_RATIOS.http}.`);
  return added(relay) <= TARGET_RATIOS.relay * added(peer) && added(http) <= TARGET_RATIOS.http * added(peer);
}
