import type { Call } from '../../event/call.ts';
import type { Analysis } from '../../event/effect.ts';

/** How a call bears on the world beyond this machine's files. Undefined for reading, and for local work. */
export function consequenceOf(
  call: Call,
  { tags = [], effects }: Analysis,
): 'irreversible' | 'sends' | 'writes' | undefined {
  if (call.action.kind === 'tool') {
    if (call.class === 'network') return undefined;
    const tag = (['irreversible', 'sends', 'writes'] as const).find((each) => tags.includes(each));
    return tag === 'writes' && call.class !== 'mcp' ? undefined : tag;
  }
  const sends = effects.filter((effect) => effect.kind === 'send');
  if (effects.some(({ kind }) => kind === 'destroy') || sends.some(({ purpose }) => purpose === 'publish'))
    return 'irreversible';
  return sends.some(({ carries }) => carries) ? 'sends' : undefined;
}
