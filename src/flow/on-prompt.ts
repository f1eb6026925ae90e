import type { Settle, Situation } from '../session/decider.ts';
import { absorb } from './absorb.ts';
import { examine } from './examine.ts';
import { isOn, SECRET_IN_PROMPT } from './rules.ts';

/** What the person names is theirs to name, and what they paste is theirs to keep in. */
export async function onPrompt({ policy, digest }: Situation, text: string): Promise<Settle> {
  const examined = await examine([[text]], { origin: 'person', digest });
  const kinds = [...new Set(examined.secrets.map(({ kind }) => kind))];
  const blocks = policy.block_prompts && kinds.length > 0 && isOn(policy, SECRET_IN_PROMPT.id);
  const reason = `Gatelog kept this prompt from the model, because it holds a secret (${kinds.join(', ')}). ${SECRET_IN_PROMPT.safer}`;
  return ({ state, seq }) => ({
    ...absorb(state, examined, { source: { origin: 'person', seq } }),
    block: blocks ? { rule: SECRET_IN_PROMPT.id, reason } : undefined,
  });
}
