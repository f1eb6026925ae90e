import type { Command } from 'commander';
import { runDaemon } from '../../daemon/daemon.ts';
import { homeOf, parseCount } from '../options.ts';

const IDLE_SECONDS = 30 * 60;

export function define(command: Command): void {
  command
    .description('run the daemon in the foreground; hooks start one by themselves')
    .option('--idle <seconds>', 'exit after this long without an event', parseCount, IDLE_SECONDS)
    .action(async ({ idle }: { idle: number }) => {
      await runDaemon(homeOf(command), idle * 1000);
      process.exit();
    });
}
