import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { isPrivateEnough } from '../team/address.ts';
import { homeOf } from './options.ts';

export const DEFAULT_PORT = 4400;

export const databaseOption = (): Option =>
  new Option(
    '--database <file or URL>',
    "a SQLite file or a postgres:// URL (default: server.db in Gatelog's folder)",
  ).env('GATELOG_DATABASE');

export const databaseOf = (command: Command): string =>
  command.opts<{ database?: string }>().database || join(homeOf(command).folder, 'server.db');

/** A server's origin. Keys and passwords travel to it, so plain http is for loopback only. */
export function parseServerUrl(text: string): string {
  if (!isPrivateEnough(text))
    throw new InvalidArgumentError('Give an https:// address. Plain http is for loopback only.');
  const { origin, href } = new URL(text);
  if (href !== `${origin}/`) throw new InvalidArgumentError('Give the address alone, with no path, query or password.');
  return origin;
}

export const urlOption = (): Option =>
  new Option('--url <origin>', 'where people and devices reach the server')
    .env('GATELOG_URL')
    .argParser(parseServerUrl);
