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

/** `program` is a name and maybe a subcommand. Its path, its arguments and any options between the two are lost. */
function recallCommand(pattern: string, program: string): Recalled {
  const spaced = pattern.replace(/\s+/g, ' ');
  if (spaced.endsWith('*') && matchesWildcard(spaced, program)) return 'matched';
  const [name = '', subcommand] = program.split(' ');
  // Up to the first `*`, the pattern's words are those of the command.
  const [first = '', second = '*'] = spaced.replace(/\*.*/, '*').split(' ');
  const fitsName = matchesWildcard(first.replace(/^.*\//, ''), name) || /\/.*\*/.test(first);
  const fitsRest = !subcommand || /^[-+]/.test(second) || matchesWildcard(second, subcommand);
  return fitsName && fitsRest ? 'unknown' : 'missed';
}

/** Only the host of an address is kept. For a pattern that asks for more, gives the part that is a host. */
const hostIfNarrow = (pattern: string): string[] =>
  /^([^/:]+)(?::|\/.)/.exec(pattern.replace(/^[a-z*]+:\/\//i, ''))?.slice(1) ?? [];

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
    const programs = hasText ? [] : [...texts(details, 'programs'), ...texts(details, 'wrappers')];
    const guesses = commands.flatMap((pattern) => programs.map((program) => recallCommand(pattern, program)));
    const sure = hasText ? patterns : { ...patterns, web: web.filter((pattern) => hostIfNarrow(pattern).length === 0) };
    if (guesses.includes('matched') || firstMatch(sure, { tool, analysis }, userHome)) return 'matched';
    const hosts = hasText ? [] : texts(details, 'hosts');
    const unsure =
      guesses.includes('unknown') ||
      web.flatMap(hostIfNarrow).some((name) => hosts.some((host) => matchesWeb(name, { host }))) ||
      (commands.length > 0 && !hasText && couldHave()) ||
      (files.length > 0 && couldHave('fs_read', 'fs_write')) ||
      (web.length > 0 && couldHave('network'));
    return unsure ? 'unknown' : 'missed';
  };
}
