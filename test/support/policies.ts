import { stringify } from 'smol-toml';

/** One `[[boundary]]` of a policy, as TOML. */
export function boundary(name: string, response: string, fields: Record<string, string | string[]>): string {
  return `${stringify({ boundary: [{ name, response, ...fields }] })}\n`;
}

/** Stops the harmless `touch walled`, which tests use to see that the guard is at work. */
export const WALL = boundary('No walled marker', 'wall', { commands: ['touch walled'] });

export const HOLD = boundary('Held marker', 'hold', { guard: 'release', commands: ['touch held*'] });
