import type { Finished } from '../process.ts';

/** The host really runs a scripted call, so script only harmless ones. */
export interface ScriptedCall {
  name: string;
  input: unknown;
}

/** One message of the model: text, a call, or several of these at once. */
export type Move = string | ScriptedCall | (string | ScriptedCall)[];

/** A function runs when its turn comes, so a test can act between two calls. It is given the model's request. */
export type Step<Request> = Move | ((request: Request) => Move | Promise<Move>);

export const bash = (command: string, more: object = {}): ScriptedCall => ({
  name: 'Bash',
  input: { command, ...more },
});

/** Plays a script to any host's model API. Past its end, the model says that it is done. */
export function player<Request>(
  script: Step<Request>[] = [],
): (request: Request) => Promise<(string | ScriptedCall)[]> {
  const steps = script.values();
  return async (request) => {
    const step = steps.next().value ?? 'Done.';
    return [typeof step === 'function' ? await step(request) : step].flat();
  };
}

/** What the driver of every host takes. */
export interface HostOptions {
  script: Step<unknown>[];
  args?: string[];
}

export interface HostRun extends Finished {
  /** What reached the model before each step: `received[0]` has the prompt, `received[1]` answers step 0. */
  received: string[];
}
