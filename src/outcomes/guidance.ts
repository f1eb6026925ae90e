// What an agent is told about Gatelog. The skill, each host's instructions file and the MCP server are rendered from here.

const SUMMARY = 'Gatelog guards and records your tool calls, and checks what you report against what happened.';

interface Topic {
  title: string;
  /** Always in the agent's context, so one or two sentences. */
  rule: string;
  /** Read when the skill is loaded. */
  more: string[];
}

const TOPICS: Topic[] = [
  {
    title: 'Reporting',
    rule: 'Say that tests, a build, lint or types pass, or that work is committed or pushed, only if you saw it after your last change. Otherwise say plainly what failed or was not checked.',
    more: ['If a final message is turned back, run what the reason names, or take the claim back.'],
  },
  {
    title: 'Operations',
    rule: 'If a contract covers an effect elsewhere, such as a deploy, call `begin_operation` before you act and `verify_operation` after, and report its verdict.',
    more: [
      '`list_contracts` (`gatelog outcome contracts`) shows the contracts and their parameters. With none, there is nothing to begin.',
      '`begin_operation` (`gatelog outcome begin CONTRACT NAME=VALUE...`) fixes what is expected, and gives an id. Some calls open an operation by themselves, and you are then told its id.',
      '`verify_operation` (`gatelog outcome verify ID`) reads the result back. Only `verified` means done. `contradicted`: put it right and verify again, or report it. `pending`: verify again later. `unverifiable`: Gatelog could not look, so claim neither success nor failure.',
      '`list_operations` (`gatelog outcome list`) shows what is still open, also from earlier sessions.',
    ],
  },
  {
    title: 'Plans',
    rule: 'When the person asks for a confirmed plan, call `propose_plan` and wait for them. Once it is confirmed, any other call with a side effect is refused.',
    more: [
      '`propose_plan` (`gatelog plan propose TITLE --command PATTERN --file PATTERN --web HOST --tool NAME`) names what the task needs, as narrowly as you can. `*` matches anything. Reading needs no pattern.',
      '`show_plans` (`gatelog plan show`) tells whether it is confirmed. To do more, propose a new plan with all that is still needed.',
    ],
  },
  {
    title: 'Refusals',
    rule: 'If Gatelog holds or stops a call, do not reach the same effect another way. Tell the person, and go on with other work.',
    more: [
      'Once a held call is approved, make the identical call from the same folder. It runs once.',
      'Only the person approves a review, confirms or ends a plan, cancels an operation, trusts a policy or stores a credential.',
    ],
  },
];

const bullets = (items: string[]): string[] => items.map((item) => `- ${item}`);

/** For an instructions file such as CLAUDE.md, and for an MCP client. */
export const BRIEF_GUIDANCE: string = [SUMMARY, '', ...bullets(TOPICS.map(({ rule }) => rule))].join('\n');

/** A SKILL.md. */
export const SKILL: string = [
  '---',
  'name: gatelog',
  'description: How to work under Gatelog. Use when a contract covers an action, an operation is open, the person wants a confirmed plan, or Gatelog held a call or turned a reply back.',
  '---',
  '',
  '# Gatelog',
  '',
  `${SUMMARY} Each tool below belongs to the gatelog MCP server, and the command beside it does the same.`,
  ...TOPICS.flatMap(({ title, rule, more }) => ['', `## ${title}`, '', rule, '', ...bullets(more)]),
  '',
].join('\n');
