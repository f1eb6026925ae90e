import { expect } from 'vitest';
import { homeAt } from '../../src/system/home.ts';
import { storePassphrase } from '../../src/system/passphrase.ts';
import type { Machine } from './machine.ts';
import { type Answer, ENTER, onTerminal } from './terminal.ts';

export const PASSPHRASE = 'correct horse staple';

export const GIVE_PASSPHRASE: Answer = [/Passphrase/, PASSPHRASE + ENTER];

export function setPassphrase(machine: Machine): Promise<void> {
  return storePassphrase(homeAt(machine.gatelogHome), PASSPHRASE);
}

export function openReviews(machine: Machine): Promise<{ id: string; response: string; guard?: string }[]> {
  return machine.json('reviews');
}

/** Decides the one hold that waits, on a terminal and with the passphrase. */
export async function decideHold(machine: Machine, answer: 'approve' | 'reject', ...flags: string[]): Promise<void> {
  const holds = (await openReviews(machine)).filter(({ response }) => response === 'hold');
  expect(holds).toHaveLength(1);
  const { status, text } = await onTerminal(
    machine,
    ['reviews', answer, holds[0]?.id ?? '', ...flags],
    [GIVE_PASSPHRASE],
  );
  expect(status, text).toBe(0);
}
