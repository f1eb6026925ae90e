import type { Command } from 'commander';
import { HOSTS } from '../../hosts/registry.ts';
import { hook } from '../hook.ts';

export function define(command: Command): void {
  command
    .description("answer one of a host's events: its payload on stdin, the reply on stdout")
    .argument('<host>', HOSTS.map(({ name }) => name).join(', '))
    .option('--event <name>', 'the event, for a payload that cannot be read')
    .option('--delivery <id>', 'an event that arrives twice under one id is stored once')
    .action((host: string) => {
      const options = Object.entries(command.optsWithGlobals()).map(([name, value]) => `--${name}=${value}`);
      return hook([host, ...options]);
    });
}
