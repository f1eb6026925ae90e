// What would make a contract unsafe or meaningless, found when the policy is read.

import { basename } from 'node:path';
import { isLoopback } from '../shell/address.ts';
import type { Contract, ReadBacks } from './contract.ts';
import { placeholdersIn } from './placeholders.ts';

export interface Fault {
  path: string[];
  message: string;
}

/** Whether a parameter stands in a text. */
type Varies = (text?: string) => boolean;

/** Programs that take code as an argument. */
const INTERPRETER =
  /^((ba|da|z|k|c|tc|fi|a)?sh|pwsh|powershell|cmd|node|deno|bun|python[\d.]*|perl|ruby|php|lua|[gmn]?awk|sed|psql|mysql|sqlite3|mongosh)(\.exe)?$/;
/** Programs that make one shell command of all their arguments. */
const JOINER = /^(ssh|watch|su|cmd|pwsh|powershell)(\.exe)?$/;
const CODE_OPTION = /^(-[a-z]*[ce]|--(eval|command|execute|print))(=|$)/;

function isCode(run: string[], at: number): boolean {
  const programs = run.slice(0, at).map((each) => basename(each));
  if (programs.some((program) => JOINER.test(program))) return true;
  const start = programs.findIndex((program) => INTERPRETER.test(program));
  if (start === -1) return false;
  const isFirstOperand = run.slice(start + 1, at).every((each) => each.startsWith('-'));
  const isCall = /[()'"`;|&<>$]/.test(run[at] ?? '');
  return isFirstOperand || isCall || [run[at - 1], run[at]].some((each) => CODE_OPTION.test(each ?? ''));
}

function commandFault({ run }: ReadBacks['command'], varies: Varies): string | undefined {
  if (varies(run[0])) return 'the program cannot be a parameter';
  if (!run.some((arg, at) => varies(arg) && (/\s/.test(arg) || isCode(run, at)))) return undefined;
  return 'a parameter cannot stand in code or beside a space: pass it as an argument, or read $GATELOG_PARAM_NAME';
}

function addressFault(url: string, schemes: RegExp, varies: Varies): string | undefined {
  const origin = /^[a-z]+:\/\/[^/?#\\\s]+/i.exec(url)?.[0] ?? '';
  if (varies(origin)) return 'a parameter may stand only in the path or the query of an address';
  if (!schemes.test(origin) || !URL.canParse(url)) return 'the address is not valid';
  const { password, searchParams } = new URL(url);
  return password || searchParams.has('password')
    ? 'a password belongs in a credential, not in the address'
    : undefined;
}

const WEB = /^https?:/i;
const FIXED_ADDRESS = 'a parameter cannot stand in this address';

function queryFault({ query, rows, row }: Omit<ReadBacks['sqlite'], 'path'>, varies: Varies): string | undefined {
  if (rows === 0 && row) return 'row cannot be expected of no rows';
  const quoted = query.match(/'[^']*'|"[^"]*"|--.*|\/\*.*?\*\//g) ?? [];
  return quoted.some((each) => varies(each))
    ? 'a parameter is bound, so it stands outside quotes and comments'
    : undefined;
}

const FAULTS: { [Kind in keyof ReadBacks]: (readBack: ReadBacks[Kind], varies: Varies) => string | false | undefined } =
  {
    command: commandFault,
    file: ({ exists, sha256, contains, json }) =>
      exists === false && Boolean(sha256 || contains || json) && 'a file that must not exist has no content',
    git: ({ remote, exists, commit }, varies) =>
      varies(remote)
        ? 'the remote cannot be a parameter'
        : exists === false && commit && 'a ref that must not exist has no commit',
    http: ({ url, headers = {} }, varies) =>
      Object.values(headers).some((value) => varies(value))
        ? 'a parameter cannot stand in a header'
        : addressFault(url, WEB, varies),
    sqlite: queryFault,
    postgres: (readBack, varies) =>
      varies(readBack.url)
        ? FIXED_ADDRESS
        : (addressFault(readBack.url, /^postgres(ql)?:/, varies) ?? queryFault(readBack, varies)),
    github({ api, pull, branch }, varies) {
      if ((pull === undefined) === (branch === undefined)) return 'name the pull request by either pull or branch';
      return varies(api) ? FIXED_ADDRESS : api && addressFault(api, WEB, varies);
    },
  };

function* textsIn(value: unknown, path: string[]): Generator<[path: string[], text: string]> {
  if (typeof value === 'string') yield [path, value];
  else if (typeof value === 'object' && value !== null) {
    for (const [key, member] of Object.entries(value)) yield* textsIn(member, [...path, key]);
  }
}

/** A misspelt parameter would be compared as it is written. Git's `^{commit}` and curl's `%{http_code}` are none. */
function undeclared({ params = [], description: _, ...rest }: Contract): Fault[] {
  return [...textsIn(rest, [])].flatMap(([path, text]) =>
    placeholdersIn(text)
      .filter(
        ({ name, at }) =>
          !params.includes(name) && !/[%^{]/.test(text[at - 1] ?? '') && !/^(u|upstream|push)$/.test(name),
      )
      .map(({ name }) => ({ path, message: `{${name}} is not in params` })),
  );
}

/** A team's server runs no command, reads no file, and lends a contract nothing of its own identity. */
function serverFault({ http, github, postgres }: Contract): string | undefined {
  const reader = http ?? github ?? postgres;
  if (!reader) return 'a server reads back only by http, github or postgres';
  const address = http?.url ?? postgres?.url ?? github?.api ?? '';
  if (!URL.canParse(address)) return undefined;
  const { protocol, hostname, username, searchParams } = new URL(address);
  if (!postgres)
    return protocol === 'http:' && reader.credential && !isLoopback(hostname)
      ? 'a credential travels by https'
      : undefined;
  const isNamed = /^[\w.:[\]-]+$/.test(hostname) && !searchParams.has('host') && username && postgres.credential;
  return isNamed ? undefined : 'on a server, postgres needs a host name, a user and a credential';
}

export function faultsOf(contract: Contract): Fault[] {
  const varies: Varies = (text = '') => placeholdersIn(text).some(({ name }) => contract.params?.includes(name));
  const faultOf = <Kind extends keyof ReadBacks>(kind: Kind, readBack?: ReadBacks[Kind]): Fault[] => {
    const message = readBack && FAULTS[kind](readBack, varies);
    return message ? [{ path: [kind], message }] : [];
  };
  const kinds = Object.keys(FAULTS) as (keyof ReadBacks)[];
  const message = contract.server && serverFault(contract);
  return [
    ...undeclared(contract),
    ...(message ? [{ path: ['server'], message }] : []),
    ...kinds.flatMap((kind) => faultOf(kind, contract[kind])),
  ];
}
