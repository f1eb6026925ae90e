import type { Frame } from './frame.ts';
import { valuesOf } from './parameters.ts';

const TOKENS = /'([^']*)'|"((?:[^"`]|`[\s\S])*)"|#[^\n]*|([;|&\n(){}])|([^\s;|&(){}'"]+)/g;

/** Cuts a PowerShell command into statements and those into words. Variables and control flow are not followed. */
function statementsOf(command: string, home: string): string[][] {
  const statements: string[][] = [[]];
  for (const [, literal, quoted, separator, bare] of command.replace(/`\r?\n/g, ' ').matchAll(TOKENS)) {
    const word = literal ?? (quoted ?? bare)?.replace(/^(~|\$HOME|\$env:USERPROFILE)(?=[\\/]|$)/i, () => home);
    // Where paths have no drive, one that names a drive is still not inside the project.
    const path = word?.replaceAll('\\', '/').replace(/^[a-z]:(?=\/)/i, (drive) => (home.startsWith('/') ? '' : drive));
    if (separator) statements.push([]);
    else if (path !== undefined) statements.at(-1)?.push(path);
  }
  return statements.map((words) => (words[1] === '=' ? words.slice(2) : words)).filter((words) => words.length);
}

export function runPowershell(command: string, frame: Frame): string {
  const statements = statementsOf(frame.trace.charge(command), valuesOf('HOME', frame).join(''));
  return statements.map((argv) => frame.shell.command(argv, { ...frame, decidesStatus: false })).join('');
}
