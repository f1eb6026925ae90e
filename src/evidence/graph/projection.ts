import { basename } from 'node:path';
import { asList, asText } from '../../event/json.ts';
import type { ShownRecord } from '../../ledger/query-records.ts';
import { targetOf } from '../target.ts';
import { Drawing } from './drawing.ts';
import type { Graph, GraphNode } from './graph.ts';

const SHORT_ID = 8;

const decisionOf = ({ decision }: ShownRecord): string | undefined => (decision === 'pass' ? undefined : decision);

/** For a commit of the change's file. It is sealed at the end of its turn, by when the file may have changed again. */
export const isTakenBy = ({ commit, at }: ShownRecord, change: ShownRecord): boolean =>
  change.commit ? change.commit === commit : String(change.at) <= String(at);

/** Turns one session's records, oldest first, into its graph. It reads nothing else. */
export class Projection {
  private readonly drawing = new Drawing();
  private latestPrompt?: GraphNode;
  /** By the host's id. */
  private readonly prompts = new Map<string, GraphNode>();
  /** By the host's id of the call or its task, and by the number of each of its records. */
  private readonly calls = new Map<unknown, GraphNode>();
  /** By the session's number for their file. */
  private readonly uncommitted = new Map<unknown, { node: GraphNode; record: ShownRecord }[]>();

  take(record: ShownRecord): void {
    const { type } = record;
    this.session(record);
    if (type === 'prompt.submitted') this.prompt(record);
    else if (type === 'task.notified') this.notice(record);
    else if (type.startsWith('subagent.') && record.agentType) this.worker(record);
    else if (type.startsWith('tool.') && record.class) this.call(record);
    else if (type === 'file.changed') this.change(record);
    else if (type === 'commit.made') this.commit(record);
    else if (type.startsWith('review.')) this.review(record);
    else if (record.verdict || type === 'claim.retracted') this.verdict(record);
  }

  graph(): Graph {
    return this.drawing.graph();
  }

  private person(record: ShownRecord): GraphNode {
    const { actor } = record;
    return this.drawing.find('person', actor) ?? this.drawing.add('person', actor, record, { label: actor });
  }

  private session(record: ShownRecord): GraphNode {
    const { session = '', host, details } = record;
    const known = this.drawing.find('session', session);
    if (known) return known;
    const person = this.person(record);
    const label = `${host} ${session.slice(0, SHORT_ID)}`;
    const node = this.drawing.add('session', session, record, { label, detail: asText(details?.cwd) });
    this.drawing.join(person, 'ran', node);
    return node;
  }

  private prompt(record: ShownRecord): GraphNode {
    const label = record.type === 'prompt.submitted' ? `Prompt ${record.turn}` : 'Unrecorded prompt';
    const node = this.drawing.add('prompt', record.seq, record, { label, decision: decisionOf(record) });
    this.drawing.join(this.session(record), 'prompted', node);
    if (record.prompt) this.prompts.set(record.prompt, node);
    this.latestPrompt = node;
    return node;
  }

  /** A task's report starts a turn under a new id, but no person spoke: the work goes on under the last prompt. */
  private notice({ prompt, call, outcome }: ShownRecord): void {
    if (prompt && this.latestPrompt && !this.prompts.has(prompt)) this.prompts.set(prompt, this.latestPrompt);
    const node = this.calls.get(call);
    if (node && outcome) node.status = outcome;
  }

  /** The subagent whose record it is, else the prompt, else the session. */
  private worker(record: ShownRecord): GraphNode {
    const { agent, prompt } = record;
    const known = this.drawing.find('subagent', agent);
    if (known) return known;
    const above = (prompt && (this.prompts.get(prompt) ?? this.prompt(record))) || this.latestPrompt;
    if (!agent) return above ?? this.session(record);
    const node = this.drawing.add('subagent', agent, record, { label: asText(record.agentType) ?? 'subagent' });
    this.drawing.join(above ?? this.session(record), 'dispatched', node);
    this.drawing.join(this.calls.get(agent), 'dispatched', node);
    return node;
  }

  private callOf({ request, call }: ShownRecord): GraphNode | undefined {
    return this.calls.get(request) ?? this.calls.get(call);
  }

  private call(record: ShownRecord): void {
    const { type, seq, tool = '', outcome = 'open', call, task } = record;
    let node = type === 'tool.requested' ? undefined : this.callOf(record);
    if (!node) {
      const worker = this.worker(record);
      const looks = { label: tool, detail: targetOf(record) || undefined, decision: decisionOf(record) };
      node = this.drawing.add('call', seq, record, looks);
      this.drawing.join(worker, 'called', node);
    }
    node.status = outcome;
    for (const key of [seq, call, task]) if (key !== undefined) this.calls.set(key, node);
    this.drawing.join(node, 'dispatched', this.drawing.find('subagent', task));
    const review = this.drawing.find('review', record.review);
    if (record.decision === 'approved') this.drawing.join(review, 'approved', node);
  }

  private credit(record: ShownRecord, node: GraphNode): void {
    const call = this.callOf(record);
    this.drawing.join(call ?? this.session(record), call ? 'made' : 'noticed', node);
  }

  private change(record: ShownRecord): void {
    const { seq, file, change, author, details } = record;
    const path = asText(details?.path);
    const label = path ? basename(path) : `File ${file}`;
    const looks = { label, detail: path, status: asText(change), author: asText(author) };
    const node = this.drawing.add('change', seq, record, looks);
    this.credit(record, node);
    const earlier = this.uncommitted.get(file) ?? [];
    earlier.push({ node, record });
    this.uncommitted.set(file, earlier);
  }

  private commit(record: ShownRecord): void {
    const { commit, author, files } = record;
    const looks = { label: String(commit).slice(0, SHORT_ID), detail: asText(commit), author: asText(author) };
    const node = this.drawing.find('commit', commit) ?? this.drawing.add('commit', commit, record, looks);
    this.credit(record, node);
    for (const file of asList(files)) {
      const later = (this.uncommitted.get(file) ?? []).filter((change) => {
        const isTaken = isTakenBy(record, change.record);
        if (isTaken) this.drawing.join(change.node, 'committed', node);
        return !isTaken;
      });
      this.uncommitted.set(file, later);
    }
  }

  private review(record: ShownRecord): void {
    const { type, review } = record;
    const node =
      this.drawing.find('review', review) ?? this.drawing.add('review', review, record, { label: `Review ${review}` });
    node.status = type === 'review.opened' ? 'open' : type.slice('review.'.length);
    this.drawing.join(this.calls.get(record.request), 'opened', node);
    if (node.status === 'approved' || node.status === 'rejected')
      this.drawing.join(this.person(record), 'decided', node);
  }

  private verdict(record: ShownRecord): void {
    const { seq, type, claim, contract, operation, verdict, evidence, commit } = record;
    const worker = this.worker(record);
    const label = asText(claim ?? contract ?? operation) ?? type;
    const node = this.drawing.add('verdict', seq, record, { label, status: asText(verdict) ?? 'retracted' });
    this.drawing.join(worker, 'claimed', node);
    this.drawing.join(this.calls.get(evidence), 'evidence', node);
    this.drawing.join(this.drawing.find('commit', commit), 'evidence', node);
  }
}
