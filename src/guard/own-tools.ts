import type { Call } from '../event/call.ts';

export const SERVER_NAME = 'gatelog';

const TOOLS =
  'list_contracts|begin_operation|verify_operation|list_operations|propose_plan|show_plans|' +
  'list_sessions|get_session|export_session|check_call';
const OWN_TOOL = new RegExp(`^mcp__(plugin_${SERVER_NAME}_)?${SERVER_NAME}__(${TOOLS})$`);

/** Gatelog's tools, from its own server or its plugin's. They only keep its books. */
export const isOwnTool = ({ tool }: Pick<Call, 'tool'>): boolean => OWN_TOOL.test(tool);
