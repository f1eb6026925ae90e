import type { Call } from '../../event/call.ts';
import type { Analysis } from '../../event/effect.ts';

/** A request that changes something though it carries no data. */
const CHANGING_METHOD = /\s(-X ?|--(request|method)[ =])(POST|PUT|PATCH|DELETE)\b/i;

/** How a call bears on the world beyond this machine's files. Undefined for reading, and for local work. */
export function consequenceOf(
  call: Call,
  { tags = [], effects, statements }: Analysis,
): 'irreversible' | 'sends' | 'writes' | undefined {
  if (call.action.kind === 'tool') {
    if (call.class === 'network') return undefined;
    const tag = (['irreversible', 'sends', 'writes'] as const).find((each) => tags.includes(each));
    return tag === 'writes' && call.class !== 'mcp' ? undefined : tag;
  }
  const sends = effects.filter((effect) => effect.kind === 'send');
  if (effects.some(({ kind }) => kind === 'destroy') || sends.some(({ purpose }) => purpose === 'publish'))
    return 'irreversible';
  const changes = (statement = -1): boolean => CHANGING_METHOD.test(statements[statement]?.forms[0] ?? '');
  return sends.some(({ carries, statement }) => carries || changes(statement)) ? 'sends' : undefined;
}
