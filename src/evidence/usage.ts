// Tokens and text sizes by prompt, read from transcripts when asked. Nothing of it is stored.
import type { Origin } from '../event/event.ts';
import { type PastEvent, type PastMessage, type Tally, TOKEN_KINDS, type Transcript } from '../event/transcript.ts';

type TokenKind = (typeof TOKEN_KINDS)[number];

export interface Spent {
  messages: number;
  /** `null` where no message gives the figure. */
  tokens: Record<TokenKind, number | null>;
  /** The figures that some messages lack, and that are therefore only a lower bound. */
  partial: TokenKind[];
  chars: { reply: number; toolInput: number; toolOutput: number };
}

export interface PromptUsage extends Spent {
  session: string;
  prompt: string | null;
  time: string;
  /** `null` if the transcript lacks the prompt itself. */
  promptChars: number | null;
  /** The same, for each agent and model. The main thread's `agent` is `null`. */
  parts: (Spent & { agent: string | null; agentType: string | null; model: string | null })[];
  /** The transcript's event of the prompt. */
  asked?: PastEvent;
}

type Message = Omit<PastMessage, 'origin'> & Pick<Origin, 'agent' | 'agentType' | 'model'> & { outputChars: number };

interface Turn extends Pick<PromptUsage, 'session' | 'prompt' | 'promptChars' | 'asked'> {
  time: number;
  messages: Message[];
}

/** A streamed message's figures only grow, and a fork's copy may have them zeroed, so the final ones are the highest. */
function update(message: Message, { tokens, replyChars, inputChars }: PastMessage): void {
  if ((tokens.output ?? 0) >= (message.tokens.output ?? 0)) {
    const isBlank = TOKEN_KINDS.every((kind) => !tokens[kind]);
    for (const kind of TOKEN_KINDS) {
      message.tokens[kind] = isBlank ? (message.tokens[kind] ?? tokens[kind]) : (tokens[kind] ?? message.tokens[kind]);
    }
  }
  message.replyChars = Math.max(message.replyChars, replyChars);
  message.inputChars = Math.max(message.inputChars, inputChars);
}

function spentOn(messages: readonly Message[]): Spent {
  const sum = (figure: (message: Message) => number | undefined): number =>
    messages.reduce((total, message) => total + (figure(message) ?? 0), 0);
  // No call of a model is free: zeros throughout are a copy's, whose original is gone.
  const known = (kind: TokenKind): number =>
    sum(({ tokens }) => Number(tokens[kind] !== undefined && TOKEN_KINDS.some((each) => tokens[each])));
  const tokens = TOKEN_KINDS.map((kind) => [kind, known(kind) > 0 ? sum((each) => each.tokens[kind]) : null]);
  return {
    messages: messages.length,
    tokens: Object.fromEntries(tokens),
    partial: TOKEN_KINDS.filter((kind) => known(kind) > 0 && known(kind) < messages.length),
    chars: {
      reply: sum((each) => each.replyChars),
      toolInput: sum((each) => each.inputChars),
      toolOutput: sum((each) => each.outputChars),
    },
  };
}

function usageOf({ messages, time, ...turn }: Turn): PromptUsage {
  const groups = new Map<string, Message[]>();
  for (const message of messages) {
    const key = `${message.agent} ${message.model}`;
    groups
      .set(key, groups.get(key) ?? [])
      .get(key)
      ?.push(message);
  }
  const parts = Array.from(groups.values(), (group) => {
    const { agent = null, agentType = null, model = null } = group[0] as Message;
    return { agent, agentType, model, ...spentOn(group) };
  });
  return { ...turn, time: new Date(time).toISOString(), ...spentOn(messages), parts };
}

/** Counts each message and each event once, for the prompt under which it is first read. */
class Counter {
  readonly turns = new Map<string, Turn>();
  private readonly messages = new Map<string, Message>();
  private readonly events = new Set<string>();
  /** Each agent's last message, whose calls the next results answer. */
  private readonly latest = new Map<string | undefined, Message>();
  /** An old subagent's transcript names no prompt, and belongs to the one that is running. */
  private running?: string;

  message(past: PastMessage): void {
    const { origin, ...figures } = past;
    const { agent, agentType, model } = origin;
    const message = this.messages.get(past.message) ?? { ...figures, agent, agentType, model, outputChars: 0 };
    if (!this.messages.has(past.message)) this.turnOf(origin, past.time).messages.push(message);
    this.messages.set(past.message, message);
    this.latest.set(agent, message);
    update(message, past);
  }

  event(past: PastEvent): void {
    const { event, id, time, shown } = past;
    if (!event.agent) this.running = event.prompt;
    const isPrompt = event.type === 'prompt.submitted' || event.type === 'task.notified';
    if ((!isPrompt && !shown) || this.events.has(id)) return;
    this.events.add(id);
    const message = this.latest.get(event.agent);
    if (message && shown) message.outputChars += shown;
    if (!isPrompt) return;
    const turn = this.turnOf(event, time);
    turn.asked ??= past;
    if (event.type === 'prompt.submitted') turn.promptChars = (turn.promptChars ?? 0) + event.text.length;
  }

  private turnOf({ session, agent, prompt = agent && this.running }: Origin, time: number): Turn {
    const key = `${session} ${prompt}`;
    const turn = this.turns.get(key) ?? { session, prompt: prompt ?? null, time, promptChars: null, messages: [] };
    this.turns.set(key, turn);
    return turn;
  }
}

/** Oldest first. Give all transcripts, even for one session's figures: it may have copied another's messages. */
export function usageByPrompt(transcripts: readonly Transcript[], tally: Tally): PromptUsage[] {
  const counter = new Counter();
  for (const transcript of transcripts) {
    for (const past of transcript.read(tally)) {
      if ('event' in past) counter.event(past);
      else counter.message(past);
    }
  }
  return [...counter.turns.values()].sort((a, b) => a.time - b.time).map(usageOf);
}
