import { onTestFinished } from 'vitest';
import { Machine } from './machine.ts';

/** A machine that lasts for the running test, whether that passes or fails. */
export function newMachine(homeName?: string): Machine {
  const machine = new Machine(homeName);
  onTestFinished(() => machine.dispose());
  return machine;
}

/** A new machine after `gatelog init --yes`, with this policy if one is given. */
export async function connectedMachine(policy?: string): Promise<Machine> {
  const machine = newMachine();
  await machine.init();
  if (policy !== undefined) machine.policy(policy);
  return machine;
}
