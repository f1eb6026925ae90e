import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Home, homeAt } from '../system/home.ts';

const UNIT_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

export const homeOf = (command: Command): Home =>
  homeAt(command.optsWithGlobals<{ home?: string }>().home || process.env.GATELOG_HOME || undefined);

export const jsonOption = (): Option => new Option('--json', 'print JSON');

export const yesOption = (): Option => new Option('-y, --yes', 'do not ask');

export const sessionOption = (): Option =>
  new Option('--session <id>', 'only this session (the start of its id will do)');

export function parseCount(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

/** A time in milliseconds since the epoch, from an age such as `2h` or from a local date. */
export function parseTime(text: string): number {
  const [, amount, unit = ''] = /^(\d+)([mhdw])$/.exec(text) ?? [];
  const date = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text.length === 10 ? `${text}T00:00` : text) : Number.NaN;
  const time = amount ? Date.now() - Number(amount) * (UNIT_MS[unit] ?? 0) : date;
  if (Number.isNaN(time))
    throw new InvalidArgumentError('Give an age such as 30m, 2h or 7d, or a date such as 2027-01-31.');
  return time;
}
