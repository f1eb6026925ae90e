// A record in a few words. All of it is made plain, since agents choose most of it.
import { asText } from '../../../src/event/json.ts';
import type { ApiRecord } from '../api/types.ts';
import { capital, plain } from './format.ts';

const TITLES = new Map([
  ['prompt.submitted', 'Prompt'],
  ['reply.finished', 'Reply'],
  ['subagent.finished', 'Report'],
  ['claim.judged', 'Claim'],
  ['finding.injection', 'Injection found'],
  ['finding.secret', 'Secret found'],
  ['tool.completed', 'Result'],
  ['tool.failed', 'Failure'],
  ['tool.denied', 'Not run'],
  ['witness.judged', 'Finding'],
  ['witness.acknowledged', 'Finding closed'],
  ['device.acknowledged', 'Problem closed'],
  ['workspace.changed', 'Settings saved'],
]);

const TELLING = 'name contract problem change taint origin scope status outcome trigger cause'.split(' ');

export const listIn = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : []);

export function titleOf({ type, tool }: ApiRecord): string {
  const title = type === 'tool.requested' ? tool?.replace(/^mcp__(.+?)__/, '$1 · ') : TITLES.get(type);
  return plain(title ?? capital(type.replace('.', ' ')));
}

export function relativeTo(folder: unknown, path: string): string {
  return typeof folder === 'string' && path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path;
}

/** What a call ran or touched, as far as its details tell. */
export function subjectOf({ details = {} }: ApiRecord): string {
  const paths = [details.writes, details.deletes, details.reads, [details.path ?? []].flat()].flatMap(listIn);
  const parts = [listIn(details.programs), listIn(details.hosts), paths.map((path) => relativeTo(details.cwd, path))];
  const summary = parts.flatMap((part) => part.join(', ') || []).join(' · ');
  return plain((asText(details.command) ?? summary).slice(0, 300));
}

const CLAIMS = new Map([
  ['tests_pass', 'The tests pass'],
  ['build_passes', 'The build passes'],
  ['lint_passes', 'Lint is clean'],
  ['typecheck_passes', 'The types check'],
  ['committed', 'The work is committed'],
  ['pushed', 'The work is pushed'],
]);

export const claimOf = ({ claim, contract, type }: ApiRecord): string =>
  CLAIMS.get(String(claim)) ?? plain(String(claim ?? contract ?? type));

export function summaryOf(record: ApiRecord): string {
  const { type, tool, turn, exitCode, review, via } = record;
  if (type === 'tool.requested') return subjectOf(record);
  if (type.startsWith('claim.')) return claimOf(record);
  const facts = [
    tool,
    type === 'prompt.submitted' && `turn ${turn}`,
    ...TELLING.map((name) => asText(record[name])).filter(
      (word) => !type.endsWith(`.${word}`) && word !== 'session' && word !== 'server',
    ),
    ...['what', 'target', 'name'].map((name) => asText(record.details?.[name])),
    typeof exitCode === 'number' && `exit ${exitCode}`,
    review,
    typeof via === 'string' && `via ${via}`,
  ];
  return [plain(facts.filter(Boolean).join(' · ')), subjectOf(record)].filter(Boolean).join(' · ');
}

/** The one word that stands out about a record, if any does. */
export function markOf({ damaged, type, decision, verdict, wouldHave }: ApiRecord): string | undefined {
  if (damaged) return 'damaged';
  if (type === 'gap') return type;
  if (typeof wouldHave === 'string') return `would ${wouldHave}`;
  return asText(verdict) ?? (decision === 'pass' ? undefined : decision);
}

const ORIGINS = new Map([
  ['web', 'the web'],
  ['mcp', 'an MCP server'],
  ['network', 'a command that used the network'],
  ['outside', 'a file outside the project'],
  ['task', 'a subagent or task'],
  ['local', 'a local command or file'],
  ['person', 'a prompt'],
]);

export const originOf = (origin: string): string => ORIGINS.get(origin) ?? 'the project';
