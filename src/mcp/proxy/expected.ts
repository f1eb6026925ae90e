import type { Call } from '../../event/call.ts';

/** A call that the proxy let through, with what the agent is to be told of it. */
export interface Forwarded {
  call: Call;
  note?: string;
}

/** The answers that the proxy must read when they come. */
export interface Expected {
  /** By the request's id. */
  answers: Map<string, Forwarded | 'introduction' | 'tools'>;
  /** Calls that the server answered with a task, by the task's id. Their result comes with `tasks/result`. */
  tasks: Map<string, Forwarded>;
}
