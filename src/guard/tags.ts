import type { Call, Tag } from '../event/call.ts';
import type { Effect } from '../event/effect.ts';
import type { Policy } from '../policy/policy.ts';
import { isOwnTool } from './own-tools.ts';
import { matchesWildcard } from './patterns.ts';

const READS =
  /^(get|list|read|search|find|query|describe|show|view|fetch|lookup|count|check|inspect|browse|resolve|download|retrieve|status|preview|snapshot|screenshot)$/;
const WRITES =
  /^(create|update|write|edit|set|add|insert|put|patch|move|rename|save|append|modify|upsert|apply|run|execute|exec|close|assign|mark)$/;
const SENDS =
  /^(send|post|publish|upload|share|reply|comment|forward|notify|tweet|invite|push|submit|broadcast|navigate)$/;
const MESSAGES = /^(e?mail|message|sms|comment|issue|gist|webhook|request|review|post|reply)$/;
const IRREVERSIBLE =
  /^(delete|remove|drop|destroy|purge|truncate|terminate|wipe|erase|revoke|pay|charge|refund|transfer|deploy|merge|publish|cancel)$/;
const PAYMENTS = /^(payment|charge|refund|transfer|payout)$/;

/** Reads a name such as `mcp__slack__postMessage`. Its first verb decides, so `get_post` only reads. */
export function tagsFromName(tool: string): Tag[] {
  const words = (tool.split('__').at(-1) ?? tool)
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
  const has = (kind: RegExp): boolean => words.some((word) => kind.test(word));
  const verb = words.find((word) => [READS, WRITES, SENDS, IRREVERSIBLE].some((kind) => kind.test(word)));
  if (verb && READS.test(verb) && !has(/^(and|or|then)$/)) return ['reads'];
  const tags: Tag[] = ['writes'];
  if (has(SENDS) || (has(MESSAGES) && !has(IRREVERSIBLE))) tags.push('sends');
  if (has(IRREVERSIBLE) || has(PAYMENTS)) tags.push('irreversible');
  return tags;
}

function tagsOfEffect(effect: Effect): Tag[] {
  switch (effect.kind) {
    case 'read':
      return ['reads'];
    case 'write':
    case 'delete':
      return ['writes'];
    case 'send':
      if (effect.purpose === 'publish') return ['sends', 'irreversible'];
      return effect.carries ? ['sends'] : ['reads'];
    case 'discard':
    case 'destroy':
      return ['writes', 'irreversible'];
    default:
      return [];
  }
}

type ToolEntry = NonNullable<Policy['tool']>[string];

/** What the policy sets for a tool, by its exact name before a pattern. */
function toolSetting<Key extends keyof ToolEntry>(
  policy: Pick<Policy, 'tool'>,
  tool: string,
  key: Key,
): ToolEntry[Key] | undefined {
  const entries = Object.entries(policy.tool ?? {}).filter(([, entry]) => entry[key] !== undefined);
  const entry = entries.find(([name]) => name === tool) ?? entries.findLast(([name]) => matchesWildcard(name, tool));
  return entry?.[1][key];
}

export const isTrustedTool = (policy: Policy, tool: string): boolean =>
  toolSetting(policy, tool, 'trusted') === true && toolSetting(policy.team?.local ?? {}, tool, 'trusted') !== false;

/** The policy's word comes first; then the host's; then the name or the effects. */
function usualTags({ tool, action }: Call, effects: Effect[], policy: Policy): readonly Tag[] {
  const given = toolSetting(policy, tool, 'tags');
  if (given) return given;
  if (isOwnTool({ tool })) return ['harmless'];
  if (action.kind === 'tool') return action.tags ?? tagsFromName(tool);
  return [...new Set(effects.flatMap(tagsOfEffect))];
}

/** On a team's device, the local policy can only add the tags that call for more care. */
export function tagsOf(call: Call, effects: Effect[], policy: Policy): readonly Tag[] {
  const usual = usualTags(call, effects, policy);
  const local = policy.team && toolSetting(policy.team.local, call.tool, 'tags');
  const added = local?.filter((tag) => tag !== 'reads' && tag !== 'harmless') ?? [];
  return added.length === 0 ? usual : [...new Set([...usual.filter((tag) => tag !== 'harmless'), ...added])];
}
