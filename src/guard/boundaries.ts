import type { Crossing } from '../event/decision.ts';
import type { Situation } from '../session/decider.ts';
import { firstMatch, type Match } from './patterns.ts';

const WHAT_MATCHED: Record<Match['kind'], string> = {
  commands: 'The command matches',
  files: 'The call touches a file that matches',
  web: 'The call reaches a host that matches',
  tools: 'The tool matches',
};

/** The policy's boundaries that a call to `tool` crosses. */
export function crossedBoundaries(
  tool: string,
  { analysis, policy, place }: Pick<Situation, 'analysis' | 'policy' | 'place'>,
): Crossing[] {
  return policy.boundary.flatMap((boundary) => {
    const match = firstMatch(boundary, { tool, analysis }, place.userHome);
    if (!match) return [];
    const { name, response, guard, wait } = boundary;
    const reason = `${WHAT_MATCHED[match.kind]} "${match.pattern}". ${boundary.reason ?? ''}`.trim();
    const local = policy.team && !policy.team.file.boundary?.includes(boundary);
    return { rule: name, boundary: true, local, response, guard, wait, reason };
  });
}
