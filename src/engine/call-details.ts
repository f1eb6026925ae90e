import type { Call } from '../event/call.ts';
import type { Analysis, Effect } from '../event/effect.ts';
import type { JsonObject } from '../event/json.ts';
import { clip } from '../event/words.ts';
import { redact } from '../scan/secrets/redact.ts';

const MAX_ITEMS = 12;
const MAX_ITEM = 300;
const MAX_COMMAND = 8000;

function factOf(effect: Effect): [list: string, item: string] | undefined {
  switch (effect.kind) {
    case 'run':
      return ['programs', effect.subcommand ? `${effect.program} ${effect.subcommand}` : effect.program];
    case 'read':
    case 'write':
    case 'delete':
      return effect.unresolved ? undefined : [`${effect.kind}s`, effect.path];
    case 'send':
      return effect.host ? ['hosts', effect.host] : undefined;
    default:
      return undefined;
  }
}

/** What a call does, without its arguments: `programs`, `wrappers`, `reads`, `writes`, `deletes`, `hosts`, and how many were `omitted`. */
export function callDetails({ statements, effects }: Analysis): JsonObject {
  const lists: Record<string, Set<string>> = {};
  let omitted = 0;
  const wrappers = statements.flatMap((each) => each.wrappers ?? []).map((name) => ['wrappers', name] as const);
  for (const [name, item] of [...effects.map(factOf).filter((fact) => fact !== undefined), ...wrappers]) {
    lists[name] ??= new Set();
    if (lists[name].size < MAX_ITEMS) lists[name].add(clip(item, MAX_ITEM));
    else if (!lists[name].has(item)) omitted++;
  }
  const entries = Object.entries(lists).map(([name, items]) => [name, [...items]]);
  return { ...Object.fromEntries(entries), omitted: omitted || undefined };
}

/** It is redacted before it is cut, so that no secret is cut out of shape. */
export function keptText(text: string): JsonObject {
  const command = clip(redact(text.slice(0, 4 * MAX_COMMAND)), MAX_COMMAND);
  return { command, commandLength: text.length > MAX_COMMAND ? text.length : undefined };
}

/** The command text that a crossing keeps. */
export const keptCommand = ({ action }: Call): JsonObject => (action.kind === 'shell' ? keptText(action.command) : {});
