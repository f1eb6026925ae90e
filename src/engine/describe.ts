import type { Event, EventOf } from '../event/event.ts';
import type { Draft } from '../event/record.ts';
import type { Situation } from '../session/decider.ts';
import { timeOf } from '../session/past.ts';
import type { State } from '../session/state.ts';
import { describeBatch, describeDenial, describeRequest, describeResult } from './describe-call.ts';
import { trimCalls } from './open-calls.ts';
import { type Gain, transcriptGain } from './transcript.ts';

const CLOCKS = 'clock';
const TURNS = 'turns';

const turnsOf = (state: State): number => state.get<number>(TURNS) ?? 0;

function startClock(state: State, now: number, name: string): void {
  state.set(CLOCKS, name, now);
}

function elapsed(state: State, now: number, name: string): number | undefined {
  const started = state.get<number>(CLOCKS, name);
  return started === undefined ? undefined : Math.max(0, now - started);
}

type Reply = EventOf<'reply.finished' | 'subagent.finished' | 'reply.failed'>;

function describeReply(event: Reply, state: State, now: number, gain?: Gain): Draft {
  const { type, model, reason, agent, text, transcriptPath } = event;
  gain?.advance(state);
  trimCalls(state);
  const durationMs = elapsed(state, now, type === 'subagent.finished' ? `agent:${agent}` : 'turn');
  const transcript = gain && { from: gain.from, to: gain.to };
  return {
    type,
    fields: { model, stopReason: reason, turn: turnsOf(state), durationMs, transcript },
    content: { reply: text, transcript: gain?.hash },
    details: { transcript: transcriptPath },
  };
}

function draftsOf(situation: Situation, state: State, gain?: Gain): Draft | Draft[] {
  const { event } = situation;
  const { type, model } = event;
  const now = timeOf(situation);
  switch (event.type) {
    case 'session.started':
      if (event.source !== 'compact') startClock(state, now, 'session');
      return { type, fields: { source: event.source, model }, details: { transcript: event.transcriptPath } };
    case 'session.ended':
      return {
        type,
        fields: { reason: event.reason, turns: turnsOf(state), durationMs: elapsed(state, now, 'session') },
      };
    case 'prompt.submitted':
      state.set(TURNS, '', turnsOf(state) + 1);
      startClock(state, now, 'turn');
      return { type, fields: { turn: turnsOf(state), model }, content: { prompt: event.text } };
    case 'task.notified': {
      const { call, task, status, exitCode, text } = event;
      startClock(state, now, 'turn');
      return { type, fields: { call, task, outcome: status, exitCode }, content: { output: text } };
    }
    case 'tool.requested':
      return describeRequest(situation, event);
    case 'tool.completed':
    case 'tool.failed':
      return describeResult(situation, event, state);
    case 'tool.denied':
      return describeDenial(situation, event, state);
    case 'batch.closed':
      return describeBatch(event, state);
    case 'tools.listed':
      return { type, fields: { count: event.tools.length }, content: { tools: event.tools } };
    case 'subagent.started':
      startClock(state, now, `agent:${event.agent}`);
      return { type };
    case 'reply.finished':
    case 'subagent.finished':
    case 'reply.failed':
      return describeReply(event, state, now, gain);
    case 'compaction.started':
    case 'compaction.finished':
      return { type, fields: { trigger: event.trigger }, content: { text: event.text } };
    case 'settings.changed':
      return { type, fields: { source: event.source }, details: { path: event.path } };
    case 'host.event':
      return { type, fields: { name: event.name }, content: { payload: event.payload } };
    case 'gap':
      return { type, fields: { cause: event.cause } };
    case 'doctor.probed':
      return { type };
  }
}

const isReply = ({ type }: Event): boolean => /^reply\.|^subagent\.finished$/.test(type);

/** Gathers what the event's own records need, and gives the step that drafts them inside the transaction. */
export async function describe(situation: Situation): Promise<(state: State) => Draft[]> {
  const gain = isReply(situation.event) && situation.past === undefined ? await transcriptGain(situation) : undefined;
  return (state) => [draftsOf(situation, state, gain)].flat();
}
