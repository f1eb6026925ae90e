import { readFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { ifPossible } from './attempt.ts';

const CLOCK_SLACK_SECONDS = 120;

/** Names this start of the machine. Linux has an id for it; elsewhere its time in seconds stands in. */
export const thisBoot = (): string =>
  ifPossible(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim()) ??
  String(Math.round(Date.now() / 1000 - uptime()));

export const isThisBoot = (boot: string): boolean =>
  boot === thisBoot() || Math.abs(Number(boot) - Number(thisBoot())) < CLOCK_SLACK_SECONDS;
