const TOKENS = /'([^']*)'|"((?:[^"`]|`[\s\S])*)"|#[^\n]*|([;|&\n(){}])|([^\s;|&(){}'"]+)/g;

/** Cuts a PowerShell command into statements and those into words. Variables and control flow are not followed. */
export function powershellStatements(command: string, home: string): string[][] {
  const statements: string[][] = [[]];
  for (const [, literal, quoted, separator, bare] of command.replace(/`\r?\n/g, ' ').matchAll(TOKENS)) {
    const word = literal ?? (quoted ?? bare)?.replace(/^(~|\$HOME|\$env:USERPROFILE)(?=[\\/]|$)/i, () => home);
    if (separator) statements.push([]);
    else if (word !== undefined) statements.at(-1)?.push(word.replaceAll('\\', '/'));
  }
  return statements.map((words) => (words[1] === '=' ? words.slice(2) : words)).filter((words) => words.length);
}
