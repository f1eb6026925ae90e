import type { Crossing } from '../event/decision.ts';
import type { Analysis } from '../event/effect.ts';
import type { Event } from '../event/event.ts';
import type { JsonObject } from '../event/json.ts';
import type { Draft } from '../event/record.ts';
import type { Sqlite } from '../ledger/sqlite.ts';
import type { Policy } from '../policy/policy.ts';
import type { Home } from '../system/home.ts';
import type { Place } from './place.ts';
import type { State, StateReader } from './state.ts';
import type { TeamLink, TeamReply } from './team.ts';

/** All that a decider is given about one event. */
export interface Situation {
  /** On a team's device, once its server has been asked about this call. */
  teamReply?: TeamReply;
  event: Event;
  policy: Policy;
  place: Place;
  /** What the event's call does. Empty for an event without one. */
  analysis: Analysis;
  /** A first look, to choose which facts to gather. Another process may write before the transaction starts. */
  state: StateReader;
  /** Set for an event from a transcript: when it happened. Nothing can be stopped, and the machine has moved on. */
  past?: number;
  /** A short keyed hash, for remembering text without keeping it. */
  digest(text: string): string;
}

/** The transaction in which the event is decided and sealed. */
export interface Turn {
  state: State;
  /** The sequence number that the event's own record gets. Negative while the log cannot be written. */
  seq: number;
  /** For the end of a call, the sequence number of its request, if that was sealed. */
  request?: number;
}

/** One decider's part of the decision. The engine merges them and applies the ladder. */
export interface Opinion {
  crossings?: Crossing[];
  /** Turns back a prompt, a stop or a settings change. */
  block?: { rule: string; reason: string };
  toAgent?: string;
  toPerson?: string;
  toClassifier?: string;
  withhold?: string;
  /** The call holds a secret that no redactor could know by its shape, so none of its text may be kept. */
  holdsSecret?: boolean;
  /** Added to the event's own record. */
  fields?: JsonObject;
  details?: JsonObject;
  /** Sealed after the event's own record, with its host, session, agent and prompt. */
  records?: Draft[];
}

/** Runs inside the transaction: short and synchronous. It is run again if the first attempt cannot commit. */
export type Settle = (turn: Turn) => Opinion | undefined;

/** Gathers its facts, each under a deadline, then says how to settle. With no stake in the event it gives nothing. */
export type Decider = (situation: Situation) => Promise<Settle | undefined>;

/** What outlasts a session. */
export interface Kept {
  db: Sqlite;
  home: Home;
  team?: TeamLink;
}

/** A decider that also looks beyond its session, such as at operations and plans. */
export type WideDecider = (situation: Situation, kept: Kept) => Promise<Settle | undefined>;
