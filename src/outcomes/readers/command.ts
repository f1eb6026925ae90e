import { homedir, tmpdir } from 'node:os';
import { underDeadline } from '../../guard/deadline.ts';
import { machine } from '../../guard/machine.ts';
import type { ReadBacks } from '../../policy/contract.ts';
import { fill, type Values } from '../../policy/placeholders.ts';
import { analyseCommand } from '../../shell/analyse.ts';
import { shellQuote } from '../../system/programs.ts';
import { contentMismatch, listOf } from './content.ts';
import { refuseEscape } from './paths.ts';
import { type Access, badValue, barred, met, outage, type Reader, respectAirgap, unmet } from './reader.ts';
import { runProgram } from './run-program.ts';

/** How a shell says that it could not run a program. */
const NOT_RUN = [126, 127];
/** Most clients exit alike when a thing is absent and when they could not ask. */
const NO_CONNECTION =
  /connection (refused|reset|timed out)|connection to .{1,200} (was refused|failed)|(could not|couldn't|unable to|failed to|cannot) (connect|resolve host)|no such host|network is unreachable|name resolution|i\/o timeout|service unavailable|bad gateway|\bE(CONNREFUSED|NOTFOUND|TIMEDOUT|AI_AGAIN)\b/i;

function fillArgument(template: string, values: Values): string {
  return fill(template, values, (value, { name, at }) => {
    // `@file` makes many programs read their options from a file.
    if (at === 0 && /^[-+@]/.test(value)) throw badValue(name, 'cannot start like an option');
    return refuseEscape(value, name);
  });
}

/** Holds the program to what the preset would let the agent's own command do. */
function keepOffline(argv: string[], cwd: string, access: Access): void {
  const line = argv.map(shellQuote).join(' ');
  const { effects } = analyseCommand(line, { machine, underDeadline, cwd, home: homedir(), temp: tmpdir() });
  for (const effect of effects) if (effect.kind === 'send') respectAirgap(access, effect.host);
}

export const command: Reader<ReadBacks['command']> = {
  basis: () => 'reproduced',
  prepare(readBack, values, cwd) {
    const argv = readBack.run.map((arg) => fillArgument(arg, values));
    const named = Object.entries(values).map(([name, value]) => [`GATELOG_PARAM_${name.toUpperCase()}`, value]);
    const wanted = listOf(readBack.exit ?? 0);
    return async (access) => {
      if (access.airgap) keepOffline(argv, cwd, access);
      const env = { ...Object.fromEntries(named), GATELOG_CREDENTIAL: access.credential };
      const { status, stdout, stderr } = await runProgram(argv, { cwd, env, signal: access.signal });
      const couldNotLook =
        listOf(readBack.outage ?? []).includes(status) || (status !== 0 && NO_CONNECTION.test(stderr));
      if (couldNotLook) throw outage(`The command could not look (exit status ${status}).`);
      if (!wanted.includes(status)) {
        if (NOT_RUN.includes(status)) throw barred(`The command could not run (exit status ${status}).`);
        return unmet(`The command's exit status is ${status}, not ${wanted.join(' or ')}.`);
      }
      const differs = contentMismatch(readBack, stdout, values, { what: "The command's output", unparsed: 'unseen' });
      return differs ?? met(`The command answers as expected (exit status ${status}).`);
    };
  },
};
