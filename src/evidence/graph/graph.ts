/** In the order in which they lead to one another. */
export const NODE_KINDS = [
  'person',
  'session',
  'prompt',
  'subagent',
  'call',
  'change',
  'commit',
  'review',
  'verdict',
] as const;
export type NodeKind = (typeof NODE_KINDS)[number];

export interface GraphNode {
  /** `KIND:KEY`, unique within a session. */
  id: string;
  kind: NodeKind;
  /** A few words. Untrusted: it may be a tool's or a file's name. */
  label: string;
  /** What a call ran or touched, or a change's whole path, unless the details are gone. Untrusted. */
  detail?: string;
  /**
   * A call's outcome (`open` until it has one), a change's `created`, `modified` or `deleted`, a review's `open`,
   * `approved`, `rejected` or `used`, or a verdict.
   */
  status?: string;
  /** The decision on a call or a prompt, unless it passed. */
  decision?: string;
  /** Of a change or a commit: `unknown` if no call explains it. */
  author?: string;
  /** Its first record. */
  seq: number;
  time: string;
}

export const EDGE_KINDS = [
  /** person → session */
  'ran',
  /** session → prompt */
  'prompted',
  /** prompt or call → subagent */
  'dispatched',
  /** session, prompt or subagent → call */
  'called',
  /** call → change or commit */
  'made',
  /** session → a change or commit of unknown author */
  'noticed',
  /** change → commit */
  'committed',
  /** call → review */
  'opened',
  /** person → review */
  'decided',
  /** review → the call that spent its approval */
  'approved',
  /** session, prompt or subagent → verdict */
  'claimed',
  /** call or commit → verdict */
  'evidence',
] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

export interface GraphEdge {
  from: string;
  to: string;
  kind: EdgeKind;
}

/** Where a session's work came from. It has no cycle, and both ends of each edge are among its nodes. */
export interface Graph {
  /** In the order of their records. */
  nodes: GraphNode[];
  edges: GraphEdge[];
}
