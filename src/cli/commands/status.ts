import type { Command } from 'commander';
import { type Status, statusOf } from '../../daemon/status.ts';
import { count, plain } from '../../event/words.ts';
import { homeOf, jsonOption } from '../options.ts';
import { columns, print, printJson, shortPath, styled } from '../output.ts';

function teamRows(team: Status['team']): string[][] {
  if (!team) return [];
  const { workspace, url, policy, witnessed, waiting, problem, ignored } = team;
  return [
    ['Team', plain(`${workspace} at ${url}, policy version ${policy ?? 'unknown'}`)],
    ['', `${count(witnessed, 'record')} witnessed, ${waiting} waiting`],
    ...(problem ? [['', styled('red', plain(problem))]] : []),
    ...(ignored.length > 0
      ? [['', plain(`Ignored, as they would loosen the team's policy: ${ignored.join(', ')}`)]]
      : []),
  ];
}

function linesOf({
  version,
  home,
  key,
  daemon,
  connections,
  policy,
  records,
  signed,
  spooled,
  reviews,
  team,
}: Status): string[] {
  const connected = connections.map(({ host, file }) => `${host} in ${shortPath(file)}`);
  const boundaries = `${policy.boundaries} ${policy.boundaries === 1 ? 'boundary' : 'boundaries'}`;
  const rows = [
    ['Gatelog', `${version} in ${shortPath(home)}`],
    ...(connected.length > 0 ? connected : ['nothing: run `gatelog init`']).map((text) => ['Connected', text]),
    ['Daemon', daemon.running ? `running, pid ${daemon.pid}` : 'not running; the next event starts it'],
    ['Policy', `${policy.preset}, ${boundaries}`],
    ...policy.errors.map((error) => ['', styled('red', `The last good policy is in force. ${error}`)]),
    [
      'Log',
      `${count(records, 'record')}, ${signed} signed${spooled ? `, ${count(spooled, 'event')} waiting: run \`gatelog doctor\`` : ''}`,
    ],
    ['Reviews', reviews > 0 ? `${reviews} waiting: run \`gatelog reviews\`` : 'none waiting'],
    ...teamRows(team),
    ['Key', key ?? 'none yet'],
  ];
  return columns(rows.map(([label = '', text = '']) => [styled('dim', label), text]));
}

export function define(command: Command): void {
  command
    .description('show what is connected, running and waiting')
    .addOption(jsonOption())
    .action(async ({ json }: { json?: boolean }) => {
      const status = await statusOf(homeOf(command));
      if (json) printJson(status);
      else print(...linesOf(status));
    });
}
