import type { Call } from '../../src/event/call.ts';
import type { JsonObject } from '../../src/event/json.ts';
import { analyseCall } from '../../src/guard/analyse-call.ts';
import { callOf } from '../../src/hosts/claude-code/tools.ts';
import { mergeLayers } from '../../src/policy/policy.ts';
import type { Situation } from '../../src/session/decider.ts';

/** A command, or a tool with its input. */
export type Asked = string | [tool: string, input: JsonObject];

/** A call of Claude Code in a project at `root`, and what it would do. */
export function analysed(asked: Asked, root = '/nowhere/project'): [Call, Pick<Situation, 'analysis' | 'place'>] {
  const [tool_name, tool_input] = typeof asked === 'string' ? ['Bash', { command: asked }] : asked;
  const { call } = callOf({ tool_name, tool_input });
  const place = {
    userHome: '/nowhere',
    gatelogHome: '/nowhere/.gatelog',
    root,
    project: [root],
    temp: ['/tmp'],
    hookSettings: [],
  };
  return [call, { place, analysis: analyseCall(call, root, place, mergeLayers([])) }];
}
