import type { Decision } from '../event/decision.ts';
import { clip, plain } from '../event/words.ts';
import type { Policy } from '../policy/policy.ts';

export const failsOpen = ({ on_failure, preset }: Policy): boolean => on_failure === 'open' || preset === 'observe';

/** The answer when an event could not be checked. Only a call is ever refused for it: never a prompt or a stop. */
export function unchecked(problem: string, what: { isCall: boolean; open: boolean }): Decision {
  const cause = plain(clip(problem, 300));
  if (!what.isCall) return { toPerson: `Gatelog could not check an event: ${cause}. Run \`gatelog doctor\`.` };
  if (what.open) return { toPerson: `Gatelog let a call run unchecked: ${cause}. Run \`gatelog doctor\`.` };
  return {
    action: 'deny',
    reason:
      `Gatelog refused this call because it could not check it: ${cause}. Try again, in smaller steps if it was large. ` +
      'If that fails too, ask the person to run `gatelog doctor`.',
    toPerson:
      `Gatelog refused a call that it could not check: ${cause}. Run \`gatelog doctor\`, or set ` +
      'on_failure = "open" in ~/.gatelog/policy.toml to let such calls run.',
  };
}
