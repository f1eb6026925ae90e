import { ANY_AWS, AWS_READ, awsAct, type GitHubAct } from '../event/acts.ts';
import type { Call } from '../event/call.ts';
import type { Analysis, Effect } from '../event/effect.ts';
import type { Decider } from '../session/decider.ts';
import { Args } from '../shell/args.ts';
import { AWS_VALUED } from '../shell/programs/clouds.ts';

const MAX_LISTED = 20;
const MAX_OUTPUT = 64 * 1024;
const PROVISIONER = /^(terraform|tofu|terragrunt|pulumi|cdk|sam|serverless|sls|eksctl)$/;
const PROVISIONS = /^(apply|destroy|up|deploy|delete|remove|create|sync|bootstrap)$/;
/** Only a word that is shaped like the name of an API is sealed. */
const API_NAME = /^[a-z][a-z\d]{1,29}(-[a-z\d]{1,20}){0,8}$/;
/** The line in which git tells of a branch that it moved. */
const MOVED = /^ ?[ +][ \t][\da-f]{7,64}\.{2,3}([\da-f]{7,64}) /gm;

/** By `gh`'s noun and verb, or the name of a GitHub MCP server's tool. */
const GITHUB: [RegExp, GitHubAct][] = [
  [/^pr merge$|^merge_pull_request$/, 'github.merge'],
  [/^pr (create|new)$|^create_pull_request$/, 'github.open'],
  [/^release (create|new|edit|delete)$/, 'github.release'],
  [/^repo (create|new|delete|archive|rename|edit)$|^(create|delete)_repository$/, 'github.repository'],
  [
    /^(repo sync|pr update-branch)$|^(push_files|(create_or_update|delete)_file|(create|update_pull_request)_branch)$/,
    'git.push',
  ],
];

const gitHubAct = (words: string): GitHubAct | undefined => GITHUB.find(([pattern]) => pattern.test(words))?.[1];

function actOf(effect: Effect, { statements }: Analysis): string | undefined {
  if (effect.kind !== 'send') return undefined;
  const [path = '', ...rest] = statements[effect.statement ?? -1]?.argv ?? [];
  const program = path.slice(path.lastIndexOf('/') + 1);
  if (effect.purpose === 'push') return new Args(rest).rehearses('-n') ? undefined : 'git.push';
  if (program === 'gh') {
    const [noun, verb] = new Args(rest, '-R --repo').operands;
    return noun === 'api' && effect.carries ? 'github.any' : gitHubAct(`${noun} ${verb}`);
  }
  if (program === 'aws') {
    const [service = '', operation = ''] = new Args(rest, AWS_VALUED).operands;
    if (service === 'configure' || AWS_READ.test(operation)) return undefined;
    return API_NAME.test(service) && API_NAME.test(operation) ? awsAct(service, operation) : ANY_AWS;
  }
  if (effect.host === 'api.github.com' && effect.carries) return 'github.any';
  return PROVISIONER.test(program) && rest.some((word) => PROVISIONS.test(word)) ? ANY_AWS : undefined;
}

export function actsOf({ tool, server = '' }: Pick<Call, 'tool' | 'server'>, analysis: Analysis): string[] {
  const byTool = /github/i.test(server) ? gitHubAct(tool.slice(tool.lastIndexOf('__') + 2)) : undefined;
  const found = analysis.effects.flatMap((effect) => actOf(effect, analysis) ?? []);
  return [...new Set(byTool ? [byTool] : found)].slice(0, MAX_LISTED);
}

/** Seals which acts a call stands for, so that a team server can match it with what GitHub or AWS saw. */
export const acts: Decider = async ({ event, analysis }) => {
  if (event.type !== 'tool.requested' && event.type !== 'tool.completed' && event.type !== 'tool.failed')
    return undefined;
  const found = actsOf(event.call, analysis);
  if (found.length === 0) return undefined;
  const output = event.type !== 'tool.requested' && found.includes('git.push') ? (event.result.text ?? '') : '';
  const tips = Array.from(output.slice(-MAX_OUTPUT).matchAll(MOVED), ([, tip = '']) => tip);
  // A part of the list would say that the others were not pushed.
  return () => ({ fields: { acts: found, pushed: tips.length > 0 && tips.length <= MAX_LISTED ? tips : undefined } });
};
