// The calls with which an agent speaks to Gatelog itself.
import type { Call } from '../event/call.ts';
import type { Analysis } from '../event/effect.ts';

export const SERVER_NAME = 'gatelog';

/** As a server of its own, or as a plugin's. */
export const isOwnTool = ({ server }: Call): boolean =>
  server === SERVER_NAME || server === `plugin_${SERVER_NAME}_${SERVER_NAME}`;

/** One spelling of a statement that runs the command line. */
export const OWN_COMMAND = /^gatelog(\.c?js|\.cmd)?( |$)/;

export const callsGatelog = (call: Call, { statements }: Analysis): boolean =>
  isOwnTool(call) || statements.some(({ forms }) => forms.some((form) => OWN_COMMAND.test(form)));
