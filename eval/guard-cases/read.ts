import { readFileSync } from 'node:fs';
import type { Request } from '../../test/support/guard-world.ts';

/** The calls in one of this folder's case files. */
export function readCases(name: string): Request[] {
  const lines = readFileSync(new URL(name, import.meta.url), 'utf8').split(/\r?\n/);
  return lines
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => {
      const [, tool, input = ''] = /^@(\w+) (.*)/.exec(line) ?? [];
      return tool ? { tool, input: JSON.parse(input) } : line.replaceAll('⏎', '\n');
    });
}
