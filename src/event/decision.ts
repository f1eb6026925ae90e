/** The ladder of responses, mildest first. The strictest match wins. */
export const RESPONSES = ['watch', 'flag', 'ask', 'hold', 'wall'] as const;
export type Response = (typeof RESPONSES)[number];

export const strictness = (response: Response): number => RESPONSES.indexOf(response);

/** Whether a call with this response waits or stops. */
export const interrupts = (response: Response): boolean => strictness(response) >= strictness('ask');

/** A call meeting a boundary or a built-in rule. */
export interface Crossing {
  /** A built-in rule's stable id, or a boundary's name. Sealed, so never content. */
  rule: string;
  /** A person wrote it, as opposed to a built-in rule. */
  boundary?: boolean;
  /** On a team's device: the local policy alone asks for this response, so the person decides it here. */
  local?: boolean;
  response: Response;
  /** Why, in a sentence that the agent and the person see. It may name a resolved target, and is not stored. */
  reason: string;
  /** A safer way to the same end. */
  safer?: string;
  /** The person or role who decides a hold. */
  guard?: string;
  /** For how many seconds a hook waits for the answer to a hold. */
  wait?: number;
  /** Names the effect, so that a yes to an `ask` also answers later crossings with the same rule and effect. */
  effect?: string;
}

/** The engine's answer to an event. Gatelog only tightens, so nothing here can allow a call. */
export interface Decision {
  /** `ask` and `deny` answer a call; `block` turns back a prompt, a stop or a settings change. */
  action?: 'ask' | 'deny' | 'block';
  reason?: string;
  /** Reaches the model with system authority, so it never quotes untrusted text. */
  toAgent?: string;
  toPerson?: string;
  /** For a host's own permission classifier. Never quotes untrusted text. */
  toClassifier?: string;
  /** Replaces the tool's output. */
  withhold?: string;
  /** The refusal stands only if this review is still open at `until`, in milliseconds since the epoch. */
  wait?: { review: string; until: number; atServer?: boolean };
}
