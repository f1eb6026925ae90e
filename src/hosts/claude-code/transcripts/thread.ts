import type { Call } from '../../../event/call.ts';
import type { Happening, Origin } from '../../../event/event.ts';
import { asList, asObject, asText, isObject, type JsonObject } from '../../../event/json.ts';
import type { Past, PastEvent } from '../../../event/transcript.ts';
import { asId, asWord, isTooDeep } from '../../payload.ts';
import { originOf } from '../parse.ts';
import { promptOf } from '../results.ts';
import { callOf } from '../tools.ts';
import { blocksOf, endOf, isRejection, textOf, tokensOf, typedIn } from './lines.ts';

/** The model's message that is being written. Each of its blocks has a line, and a line may come again, grown. */
interface Writing {
  id: string;
  began: number;
  texts: string[];
  inputChars: number;
}

/** Follows the lines of one agent, and turns them into the events that its hooks would have seen. */
export class Thread {
  private origin?: Origin;
  private time = 0;
  private prompt?: { id?: string; invented: boolean };
  private mode?: string;
  private added: string[] = [];
  private writing?: Writing;
  /** The last text, which ends the turn unless a call follows. */
  private reply?: PastEvent;
  /** Requests wait for their result, which says whether any hook saw them. */
  private readonly waiting = new Map<string, { call: Call; request?: PastEvent; told?: boolean }>();
  private readonly seenCalls = new Set<string>();

  constructor(
    private readonly transcript: string,
    private readonly agent?: string,
    private readonly agentType?: string,
  ) {}

  /** Undefined for a line that makes no sense. */
  follow(line: JsonObject): Past[] | undefined {
    if (line.type === 'attachment') return this.attached(line, asObject(line.attachment));
    if (line.type !== 'user' && line.type !== 'assistant') return [];
    const isFirst = !this.origin;
    if (!isObject(line.message) || isTooDeep(line) || !this.moveTo(line)) return undefined;
    const told = line.type === 'user' ? this.heard(line, line.message) : this.said(line, line.message);
    return isFirst && this.agent ? [this.past(line, { type: 'subagent.started' }), ...told] : told;
  }

  finish(): Past[] {
    return this.endTurn().map((past) => ({ ...past, unfinished: true }));
  }

  private moveTo(line: JsonObject): boolean {
    const time = Date.parse(asText(line.timestamp) ?? '');
    const [session, cwd] = [asId(line.sessionId) ?? this.origin?.session, asText(line.cwd) ?? this.origin?.cwd];
    if (!session || !(time > 0 || this.time > 0)) return false;
    this.time = time > 0 ? time : this.time;
    const mode = asText(line.permissionMode) ?? this.mode;
    if (session === this.origin?.session && cwd === this.origin.cwd && mode === this.mode) return true;
    this.mode = mode;
    const payload = { session_id: session, cwd, transcript_path: this.transcript, permission_mode: mode };
    this.origin = { ...originOf(payload), agent: this.agent, agentType: this.agentType };
    return true;
  }

  private here(model?: string): Origin {
    const origin = this.origin as Origin;
    return { ...origin, prompt: this.prompt?.id, model, folders: [...(origin.folders ?? []), ...this.added] };
  }

  private past(line: JsonObject, happening: Happening, model?: string): PastEvent {
    const call = 'call' in happening && typeof happening.call === 'object' ? happening.call.id : '';
    const id = `${happening.type} ${asText(line.uuid) ?? this.origin?.session} ${this.time} ${call}`;
    return { event: { ...this.here(model), ...happening }, time: this.time, id, promptInvented: this.prompt?.invented };
  }

  private attached(line: JsonObject, { type, snapshot, prompt }: JsonObject): Past[] | undefined {
    if (type === 'environment') {
      this.added = asList(asObject(snapshot).additionalWorkingDirectories).flatMap((each) => asText(each) ?? []);
    }
    if (type !== 'queued_command') return [];
    // What arrives while the agent works joins the running turn.
    return this.moveTo(line) ? [this.past(line, promptOf(textOf(prompt)))] : undefined;
  }

  private unanswered(): PastEvent[] {
    return [...this.waiting.values()].flatMap((each) => {
      const { request, told } = each;
      each.told = true;
      return (!told && request) || [];
    });
  }

  private endTurn(): PastEvent[] {
    const told = [...this.unanswered(), ...(this.reply ? [this.reply] : [])];
    this.reply = undefined;
    return told;
  }

  private heard(line: JsonObject, { content }: JsonObject): Past[] {
    const given = asId(line.turnPromptId ?? line.promptId);
    const results = blocksOf(content).filter(({ type }) => type === 'tool_result');
    if (results.length > 0) {
      const own = results.length === 1 ? line : { ...line, toolUseResult: undefined };
      return results.flatMap((result) => this.answered(own, result));
    }
    const text = textOf(content);
    if (text.startsWith('[Request interrupted')) this.reply = undefined;
    const typed = typedIn(line, text);
    if (typed === undefined) return [];
    const told = this.endTurn();
    this.prompt = { id: given ?? (this.agent ? undefined : asId(line.uuid)), invented: given === undefined };
    // A subagent's task comes from the agent that started it, and is never the person's word.
    return this.agent ? told : [...told, this.past(line, promptOf(typed))];
  }

  private answered(line: JsonObject, result: JsonObject): Past[] {
    const id = asId(result.tool_use_id) ?? '';
    const { call, request, told } = this.waiting.get(id) ?? {};
    if (!call) return [];
    this.waiting.delete(id);
    const end = { ...this.past(line, endOf(call, result, line)), shown: textOf(result.content).length };
    return request && !told && !isRejection(result) ? [request, end] : [end];
  }

  private said(line: JsonObject, message: JsonObject): Past[] {
    const [id, model] = [asId(message.id ?? line.uuid) ?? String(this.time), asId(message.model)];
    // The host's own notices, such as of an API error, are written as the model's.
    if (model === '<synthetic>' || line.isApiErrorMessage) return [];
    const isNew = this.writing?.id !== id;
    // A message after a finished one means that a Stop hook turned the agent back.
    const wasTurnedBack = this.reply && 'reason' in this.reply.event && this.reply.event.reason === 'end_turn';
    const told: Past[] = !isNew ? [] : wasTurnedBack ? this.endTurn() : this.unanswered();
    const writing = this.writing && !isNew ? this.writing : { id, began: this.time, texts: [], inputChars: 0 };
    this.writing = writing;
    for (const block of blocksOf(message.content)) {
      if (block.type === 'tool_use') this.requested(line, block, writing, model);
      else if (block.type === 'text') this.wrote(line, asText(block.text) ?? '', writing, message);
    }
    const sizes = { replyChars: writing.texts.join('').length, inputChars: writing.inputChars };
    return [...told, { message: id, origin: this.here(model), time: this.time, tokens: tokensOf(message), ...sizes }];
  }

  private wrote(line: JsonObject, text: string, { texts }: Writing, message: JsonObject): void {
    if (text.startsWith(texts.at(-1) ?? '')) texts.pop();
    if (!texts.includes(text)) texts.push(text);
    const reason = asWord(message.stop_reason);
    const type = this.agent ? 'subagent.finished' : 'reply.finished';
    const reply = this.past(line, { type, text, reason, backgroundTasks: [] }, asId(message.model));
    // Named by its message, so that it is the same reply however much of it was written when it was read.
    const id = `${type} ${this.writing?.id} ${this.writing?.began}`;
    this.reply = reason === 'tool_use' ? undefined : { ...reply, id };
  }

  private requested(line: JsonObject, { id, name, input }: JsonObject, writing: Writing, model?: string): void {
    const { call, complete } = callOf({ tool_use_id: id, tool_name: name, tool_input: input });
    this.reply = undefined;
    if (call.id === undefined || (this.seenCalls.has(call.id) && !this.waiting.has(call.id))) return;
    const earlier = this.waiting.get(call.id);
    writing.inputChars += JSON.stringify(call.input).length - (earlier ? JSON.stringify(earlier.call.input).length : 0);
    const request = complete ? this.past(line, { type: 'tool.requested', call }, model) : undefined;
    this.seenCalls.add(call.id);
    this.waiting.set(call.id, { call, request, told: earlier?.told });
  }
}
