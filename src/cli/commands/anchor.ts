import type { Command } from 'commander';
import { GatelogError } from '../../event/error.ts';
import { plain } from '../../event/words.ts';
import { anchor } from '../../evidence/anchors/anchor.ts';
import { configuredIn, type Destination, destinationsOf, nameOf } from '../../evidence/anchors/destination.ts';
import { withSignedLog } from '../../ledger/signed-log.ts';
import { redact } from '../../scan/secrets/redact.ts';
import { policiesHere } from '../../session/here.ts';
import type { Home } from '../../system/home.ts';
import { homeOf, jsonOption } from '../options.ts';
import { print, printAside, printJson, styled } from '../output.ts';
import { EXIT } from '../report-error.ts';

interface AnchorOptions {
  file?: string;
  git?: string;
  json?: boolean;
}

async function chosenDestinations(home: Home, options: AnchorOptions): Promise<Destination[]> {
  const given = destinationsOf(options, process.cwd());
  const chosen = given.length > 0 ? given : configuredIn((await policiesHere(home)).policy, process.cwd());
  if (chosen.length > 0) return chosen;
  const hint = 'Give --file or --git, or add an [anchor] table to the policy.';
  throw new GatelogError('bad-input', 'No destination is configured, so nothing was sent.', hint);
}

export function define(command: Command): void {
  command
    .description("send the log's signed head to a file or a git remote")
    .option('--file <path>', 'add it to this file')
    .option('--git <remote>', 'push it to refs/gatelog/ on this remote: a name, a path or a URL')
    .addOption(jsonOption())
    .action(async (options: AnchorOptions) => {
      const home = homeOf(command);
      const destinations = await chosenDestinations(home, options);
      const checkpoint = await withSignedLog(home, async (source) => source.checkpoint);
      for (const to of destinations) {
        const { problem } = await anchor(home, to, checkpoint);
        const reach = checkpoint.size > 0 ? `through record ${checkpoint.size - 1}` : 'the empty log';
        if (problem) process.exitCode = EXIT.couldNotRun;
        if (options.json) printJson({ ok: !problem, to: redact(nameOf(to)), size: checkpoint.size, problem });
        else if (problem) printAside(plain(`Not anchored. ${problem}`));
        else print(`${styled('green', '✓')} ${plain(`Anchored ${reach} in ${nameOf(to)}.`)}`);
      }
    });
}
