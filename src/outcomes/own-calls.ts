// The calls with which an agent speaks to Gatelog itself.
import type { Call } from '../event/call.ts';
import type { Analysis } from '../event/effect.ts';
import { isOwnTool } from '../guard/own-tools.ts';

/** One spelling of a statement that runs the command line. */
export const OWN_COMMAND = /^gatelog(\.c?js|\.cmd)?( |$)/;

export const callsGatelog = (call: Call, { statements }: Analysis): boolean =>
  isOwnTool(call) || statements.some(({ forms }) => forms.some((form) => OWN_COMMAND.test(form)));
