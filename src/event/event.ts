import type { Call, Result } from './call.ts';
import type { Json } from './json.ts';

/** Where and when an event happened. */
export interface Origin {
  host: string;
  /** Empty when the payload could not be read that far. */
  session: string;
  cwd: string;
  /** Absent for a hook's event. The proxy's also name their server. */
  channel?: 'proxy';
  server?: string;
  /** The subagent's id; absent in the main thread. */
  agent?: string;
  agentType?: string;
  /** The id of the prompt that the agent is working on. */
  prompt?: string;
  model?: string;
  transcriptPath?: string;
  /** Folders that the host counts as the session's own, such as its scratch, plan and memory folders. */
  folders?: string[];
  /** A folder that this event adds to the session for good. */
  addedFolder?: string;
  /** Whether the host would pause for the person at the keyboard if asked to. */
  canAsk: boolean;
  /** How long a call's hook may wait for a person, safely within the host's time-out. Without it, none waits. */
  patienceMs?: number;
}

/** An MCP tool by its full name, with all that its server tells a model of it. */
export type OfferedTool = { tool: string; definition: Json };

export type Happening =
  | { type: 'session.started'; source?: string }
  | { type: 'session.ended'; reason?: string }
  /** The person spoke. */
  | { type: 'prompt.submitted'; text: string }
  /** A background task or subagent reported through the prompt channel. Never the person. */
  | {
      type: 'task.notified';
      text: string;
      /** The text without the host's own fields, where it has any. */
      report?: string;
      call?: string;
      task?: string;
      status?: string;
      exitCode?: number;
      outputPath?: string;
    }
  | { type: 'tool.requested'; call: Call }
  | { type: 'tool.completed' | 'tool.failed'; call: Call; result: Result }
  | { type: 'tool.denied'; call: Call }
  /** The host closed these calls, whether or not they ran. */
  | { type: 'batch.closed'; calls: Call[] }
  | { type: 'tools.listed'; tools: OfferedTool[] }
  | { type: 'subagent.started' }
  | { type: 'reply.finished' | 'subagent.finished'; text: string; reason?: string; backgroundTasks: string[] }
  | { type: 'reply.failed'; reason?: string; text: string }
  | { type: 'compaction.started' | 'compaction.finished'; trigger?: string; text?: string }
  /** `disconnects`: as the file now stands, the host would stop calling Gatelog. */
  | { type: 'settings.changed'; source?: string; path?: string; disconnects: boolean }
  /** `gatelog doctor` tests the way from the host to the ledger. */
  | { type: 'doctor.probed' }
  /** Any other event of the host, known to us or not. */
  | { type: 'host.event'; name: string; payload: Json }
  /** Something could not be read: `cause` is sealed, `problem` is said. `guarded`: it may have been a call. */
  | { type: 'gap'; cause: string; problem: string; guarded: boolean };

/** One thing that happened in a session, in terms that hold on every host. */
export type Event = Origin & Happening;

export type EventOf<Type extends Event['type']> = Event & { type: Type };
