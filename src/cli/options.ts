import { type Command, InvalidArgumentError, Option } from 'commander';
import { GatelogError } from '../event/error.ts';
import { type Home, homeAt } from '../system/home.ts';

const UNIT_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

export const homeOf = (command: Command): Home =>
  homeAt(command.optsWithGlobals<{ home?: string }>().home || process.env.GATELOG_HOME || undefined);

export const jsonOption = (): Option => new Option('--json', 'print JSON');

export const yesOption = (): Option => new Option('-y, --yes', 'do not ask');

export const sessionOption = (): Option =>
  new Option('--session <id>', 'only this session (the start of its id will do)');

export const sinceOption = (): Option =>
  new Option('--since <time>', 'from an age such as 2h or 7d, or from a date').argParser(parseTime);

export const untilOption = (): Option => new Option('--until <time>', 'up to an age or a date').argParser(parseTime);

/** For an option that can be given more than once. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** A `list` that runs when no subcommand is named. A word after it is then a mistyped subcommand. */
export function listByDefault(parent: Command): Command {
  const list = parent.command('list', { isDefault: true }).allowExcessArguments();
  return list.hook('preAction', ({ args: [word] }) => {
    if (word === undefined) return;
    const hint = `Use one of: ${parent.commands.map((each) => each.name()).join(', ')}.`;
    throw new GatelogError('bad-input', `${parent.name()} has no command "${word}".`, hint);
  });
}

export function parseCount(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

/** `Date.parse` takes 31 February for a day in March. */
function startsWithDay(text: string): boolean {
  const day = text.slice(0, 10);
  return new Date(day).toJSON()?.slice(0, 10) === day;
}

/** A time in milliseconds since the epoch, from an age such as `2h` or from a local date. */
export function parseTime(text: string): number {
  const [, amount, unit = ''] = /^(\d+)([mhdw])$/.exec(text) ?? [];
  const date = startsWithDay(text) ? Date.parse(text.length === 10 ? `${text}T00:00` : text) : Number.NaN;
  const time = amount ? Date.now() - Number(amount) * (UNIT_MS[unit] ?? 0) : date;
  if (Number.isNaN(time))
    throw new InvalidArgumentError('Give an age such as 30m, 2h or 7d, or a date such as 2027-01-31.');
  return time;
}
