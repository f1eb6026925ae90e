import type { Decision } from '../event/decision.ts';
import type { Event, Origin } from '../event/event.ts';
import type { JsonObject } from '../event/json.ts';
import type { Transcript } from '../event/transcript.ts';
import type { Home } from '../system/home.ts';
import type { Endpoint } from './endpoint.ts';
import type { Piece, Server } from './guidance.ts';

export type Scope = 'user' | 'project' | 'managed';

/** An event of the host that Gatelog hooks. */
export interface HookedEvent {
  name: string;
  /** A call waits for the answer, so a failure to answer refuses it. */
  guarded?: boolean;
  /** The answer may take a look at the world. */
  slow?: boolean;
  /** It only tells of calls that never ran, and has no answer. The host goes on meanwhile. */
  background?: boolean;
  /** A test sees the real host send it. Any other is known from the host's documents. */
  observed?: boolean;
}

/** What a host can do, as the table in docs/hosts.md gives it. */
export interface Profile {
  /** The command that starts it. */
  program: string;
  /** What comes of an `ask`, and of a `flag`. */
  ask: string;
  flag: string;
  callIds: boolean;
  exitCodes: string;
  withholds: string;
  /** What comes of a call whose hook crashes or times out. */
  onCrash: string;
}

export interface Finding {
  /** `fault`: Gatelog is switched off or broken. */
  level: 'ok' | 'note' | 'fault';
  what: string;
  fix?: string;
}

export interface Folders {
  userHome: string;
  /** The project's top folder. */
  root: string;
}

export interface HttpHooks {
  /** An older version of the host may let a call run when its http hook fails. */
  since: string;
  /** Undefined for an event that stays on the relay. */
  entry(event: HookedEvent, endpoint: Endpoint): JsonObject | undefined;
  /** Each setting that would keep http hooks from arriving, as a clause that names its file. */
  obstacles(folders: Folders, endpoint: Endpoint): string[];
}

/** How Gatelog gets into a host's settings. Hooks do not need it, so it loads on demand. */
export interface Setup {
  settingsFile(scope: Scope, folders: Folders): string;
  /** Whether the host reads comments and trailing commas. */
  lenientJson: boolean;
  /** The entry that runs `command` for an event. */
  hookEntry(event: HookedEvent, command: string, platform: NodeJS.Platform): JsonObject;
  /** Items to add to lists in the settings, by the list's dotted path. */
  listItems: Record<string, string[]>;
  /** Each way in which the host is kept from calling hooks that are in `file`. */
  diagnose(file: string, folders: Folders): Finding[];
  http?: HttpHooks;
  /** The settings file that switches Gatelog's plugin on. */
  pluginEnabledIn?(folders: Folders): string | undefined;
  /** Where it takes the MCP server, the skill and instructions. */
  guidance?(scope: Scope, folders: Folders, server: Server): Piece[];
}

/** All that is particular to one coding agent. Payloads are untrusted, and read leniently. */
export interface Host {
  name: string;
  title: string;
  events: readonly HookedEvent[];
  profile: Profile;
  /** Every file from which it may take hooks. */
  hookSettings(folders: Folders): string[];
  /** Works on whatever could be read of a payload, even nothing. */
  origin(payload: JsonObject): Origin;
  /** Throws a `bad-input` error if the payload lacks what its event needs. */
  parse(eventName: string, payload: JsonObject, home: Home): Event | Promise<Event>;
  /** Undefined when there is nothing to say. */
  reply(eventName: string, decision: Decision, payload: JsonObject): JsonObject | undefined;
  setup(): Promise<Setup>;
  /** Its past sessions in these files and folders or, with none given, where it keeps them. The oldest come first. */
  transcripts?(userHome: string, paths: readonly string[]): Promise<Transcript[]>;
}
