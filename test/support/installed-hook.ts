import type { JsonObject } from '../../src/event/json.ts';
import type { Finished } from './process.ts';

export interface HookEntry {
  type: string;
  command?: string;
  args?: string[];
  url?: string;
  headers?: Record<string, string>;
  timeout?: number;
  onFailure?: string;
}

export interface HostSettings {
  hooks?: Record<string, { matcher?: string; hooks: HookEntry[] }[]>;
  [key: string]: unknown;
}

export interface HookReply extends Finished {
  /** Standard output, parsed; `{}` when the hook said nothing. */
  json: JsonObject;
  /** What the host would make of it; undefined when the host's own permissions decide. */
  decision?: 'deny' | 'ask' | 'allow' | 'block';
  /** Why, as told to the agent. */
  reason?: string;
  /** Added to the agent's context. */
  context?: string;
  /** Shown to the person. */
  message?: string;
}

/** Gatelog's entry for an event, among whatever other hooks the settings hold. */
export function installedEntry(settings: HostSettings, event: string): HookEntry | undefined {
  const entries = settings.hooks?.[event]?.flatMap((group) => group.hooks) ?? [];
  return entries.find((entry) => /gatelog/i.test(JSON.stringify(entry)));
}

/** Claude Code starts an entry with `args` directly, and any other through `/bin/sh`. */
export function commandLine({ command, args, type }: HookEntry): [string, string[]] {
  if (!command) throw new Error(`A hook of type ${type} has no command to run.`);
  return args ? [command, args] : ['/bin/sh', ['-c', command]];
}

/** Reads a hook's answer as Claude Code does: status 2 blocks with standard error as the reason. */
export function readReply(finished: Finished, event: string): HookReply {
  if (finished.status === 2) {
    return { ...finished, json: {}, decision: event.startsWith('Pre') ? 'deny' : 'block', reason: finished.stderr };
  }
  if (finished.status !== 0) throw new Error(`The ${event} hook crashed (${finished.status}): ${finished.stderr}`);
  const json = JSON.parse(finished.stdout.trim() || '{}');
  const specific = json.hookSpecificOutput ?? {};
  return {
    ...finished,
    json,
    decision: specific.permissionDecision ?? json.decision,
    reason: specific.permissionDecisionReason ?? json.reason,
    context: specific.additionalContext,
    message: json.systemMessage,
  };
}
