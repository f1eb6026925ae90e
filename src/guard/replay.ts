// What a boundary would have made of a recorded call. Records keep few details, so the answer may be "unknown".
import type { Analysis, Effect } from '../event/effect.ts';
import { asList, asText, type JsonObject } from '../event/json.ts';
import type { Patterns } from '../policy/schema.ts';
import { analyseCommand } from '../shell/analyse.ts';
import { underDeadline } from './deadline.ts';
import { NO_FILES } from './machine.ts';
import { firstMatch, matchesWeb, matchesWildcard } from './patterns.ts';

export type Recalled = 'matched' | 'missed' | 'unknown';

export interface RecordedCall {
  tool: string;
  class?: string;
  /** Absent if none were kept, or they were erased. */
  details?: JsonObject;
}

const texts = (details: JsonObject, name: string): string[] => asList(details[name]).map(String);

function analysisOf(details: JsonObject, home: string): Analysis {
  const paths = (kind: 'read' | 'write' | 'delete'): Effect[] =>
    texts(details, `${kind}s`).map((path) => ({ kind, path }));
  const sends = texts(details, 'hosts').map((host): Effect => ({ kind: 'send', host, carries: false }));
  const effects = [...paths('read'), ...paths('write'), ...paths('delete'), ...sends];
  const command = asText(details.command);
  if (command === undefined) return { statements: [], effects };
  const surroundings = { machine: NO_FILES, cwd: asText(details.cwd) ?? '/', home, temp: '/tmp', underDeadline };
  const parsed = analyseCommand(command, surroundings);
  return { ...parsed, effects: [...effects, ...parsed.effects] };
}

/** `program` is a name and maybe a subcommand. The arguments, and any options before the subcommand, are lost. */
function recallCommand(pattern: string, program: string): Recalled {
  const spaced = pattern.replace(/\s+/g, ' ');
  if (spaced.endsWith('*') && matchesWildcard(spaced, program)) return 'matched';
  const head = (spaced.split('*')[0] as string).replace(/^\S*\//, '').replace(/ [-+].*/, ' ');
  const isOpen = spaced.includes('*');
  return `${head} `.startsWith(`${program} `) ||
    (isOpen && program.startsWith(head)) ||
    head === `${program.split(' ')[0]} `
    ? 'unknown'
    : 'missed';
}

/** Gives the test of one call, which is analysed once for all boundaries. */
export function recall(call: RecordedCall, userHome: string): (patterns: Patterns) => Recalled {
  const { tool, details = {} } = call;
  const analysis = analysisOf(details, userHome);
  const isPartial = call.details === undefined || details.omitted !== undefined;
  const hasText = details.command !== undefined && details.commandLength === undefined;
  const couldHave = (...classes: string[]): boolean =>
    isPartial && ['shell', ...classes].includes(call.class ?? 'shell');

  return (patterns) => {
    const { commands = [], files = [], web = [] } = patterns;
    const programs = hasText ? [] : texts(details, 'programs');
    const guesses = commands.flatMap((pattern) => programs.map((program) => recallCommand(pattern, program)));
    if (guesses.includes('matched') || firstMatch(patterns, { tool, analysis }, userHome)) return 'matched';
    // Only the host of an address is kept.
    const narrow = web.map(
      (pattern) => /^(?:[a-z*]+:\/\/)?([^/:]+)(?::|\/.)/i.exec(pattern.replace(/^\w+:\/\//, ''))?.[1],
    );
    const hosts = hasText ? [] : texts(details, 'hosts');
    const unsure =
      guesses.includes('unknown') ||
      narrow.some((name) => name !== undefined && hosts.some((host) => matchesWeb(name, { host }))) ||
      (commands.length > 0 && !hasText && couldHave()) ||
      (files.length > 0 && couldHave('fs_read', 'fs_write')) ||
      (web.length > 0 && couldHave('network'));
    return unsure ? 'unknown' : 'missed';
  };
}
