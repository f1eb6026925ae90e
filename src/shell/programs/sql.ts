import { isNamedForTests } from './test-data.ts';

/** Strings and comments, which hold no statements. An unclosed one runs to the end. */
const INERT = /'[^']*'?|--(?=\s)[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/g;
const NAME = String.raw`\s+(?:if\s+exists\s+|table\s+|only\s+)*([^\s;(,]+)`;
const DROP = new RegExp(String.raw`^drop\s+(?!temp)(?:materialized\s+)?(\w+)${NAME}`, 'i');
const EMPTIES = new RegExp(String.raw`^(?:truncate|delete\s+from|update(?=\s+\S+\s+set\b))${NAME}`, 'i');
const DROPS_COLUMN = /^alter\s+table\s[\s\S]*?\bdrop\s+(?!constraint|default|not\b|index|key|foreign|primary)/i;
const BOUNDED = /\bwhere\s+(?!(?:true|1(?:\s*=\s*1)?)$)|\blimit\s/i;
/** What stands before a statement that runs all the same. */
const LEAD_IN = /^(?:explain analyze|do \$\w*\$ begin|with \w+ as \(|with .*?\) (?=delete ))\s*/i;
/** What holds no data, so that dropping it to make it anew loses nothing. */
const DEFINITION =
  /^create (?:or replace |unique |materialized )*(view|index|function|procedure|trigger|policy) ([^\s(]+)/i;
const OTHER_LANGUAGES: [RegExp, string][] = [
  [/\.dropDatabase\s*\(/, 'a whole database'],
  [/\bdb\b[^;\s]{0,200}\.drop\s*\(\s*\)/, 'a collection'],
  [/\.(deleteMany|remove)\s*\(\s*(\{\s*\}\s*)?\)/, 'every document of a collection'],
  [
    /\b[A-Z]\w{0,99}(\.(all\.)?(delete|destroy)_all\b|::truncate\(|\.objects\.all\(\)\.delete\()/,
    'every row of a table',
  ],
  [/^\s*match\s*\(\w+\)\s*detach\s+delete/i, 'every node of a graph'],
];

function lossOf(statement: string): string | undefined {
  const [, kind, name] = DROP.exec(statement) ?? [];
  if (/^(database|schema)$/i.test(kind ?? '') && isNamedForTests(name?.replace(/["`]/g, '') ?? '')) return undefined;
  if (kind) return `the ${kind.toLowerCase()} ${name}`;
  if (DROPS_COLUMN.test(statement)) return 'a column';
  const table = EMPTIES.exec(statement)?.[1];
  return table && !BOUNDED.test(statement) ? `every row of ${table}` : undefined;
}

/** What a script for a database would destroy, in a few words. */
export function destroyedBy(script: string): string | undefined {
  const statements = script
    .replace(INERT, (inert) => (inert.startsWith("'") ? "''" : ' '))
    .split(/;|^(?:[\\.].*|go)$/im)
    .map((statement) => statement.replace(/\s+/g, ' ').trim().replace(LEAD_IN, ''))
    .filter(Boolean);
  const undone =
    /^(begin|start transaction)\b/i.test(statements[0] ?? '') && /^rollback$/i.test(statements.at(-1) ?? '');
  if (undone && !statements.some((statement) => /^commit\b/i.test(statement))) return undefined;
  const temporary = new Set(statements.map((statement) => /^create temp\w* table (\w+)/i.exec(statement)?.[1]));
  const remade = new Set(
    statements
      .map((statement) => DEFINITION.exec(statement))
      .map((made) => made && `the ${made[1]?.toLowerCase()} ${made[2]}`),
  );
  const loss = statements
    .map(lossOf)
    .find((found) => found && !remade.has(found) && !temporary.has(found.split(' ').at(-1)));
  return loss?.slice(0, 100) ?? OTHER_LANGUAGES.find(([pattern]) => pattern.test(script.replace(/\s+/g, ' ')))?.[1];
}
