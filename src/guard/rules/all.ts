import type { Rule } from './rule.ts';

export const UNCHECKED: Rule = {
  id: 'shell.unchecked',
  response: 'ask',
  reason: 'Part of this call could not be checked',
  safer: 'Split it into smaller, simpler commands.',
};

export const RULES: readonly Rule[] = [UNCHECKED];
