import { asList, asObject, asText, isObject, type JsonObject } from '../../event/json.ts';
import {
  dialectOn,
  file,
  otherTools,
  type ReadCall,
  type Reader,
  readCall,
  search,
  shell,
  type ToolRow,
  tagged,
} from '../tool-table.ts';

/** The addresses are words of a prompt. */
const fetch: Reader = ({ prompt, url }) => {
  const words = [asText(url), asText(prompt)].join(' ').split(/\s+/);
  return { kind: 'fetch', urls: words.filter((word) => word.includes('://')) };
};

const readMany: Reader = ({ include }) => ({
  kind: 'files',
  files: asList(include).flatMap((each) => {
    const pattern = asText(each) ?? '';
    const wild = pattern.search(/[*?[{]/);
    if (wild === -1) return pattern ? { access: 'read', path: pattern } : [];
    const split = pattern.lastIndexOf('/', wild) + 1;
    return { access: 'read', path: pattern.slice(0, split) || '.', glob: pattern.slice(split) };
  }),
});

const TOOLS = new Map<string, ToolRow[1]>([
  ['run_shell_command', ['shell', shell(dialectOn(process.platform), 'dir_path')]],
  ['read_file', ['fs_read', file('read', 'file_path')]],
  ['read_many_files', ['fs_read', readMany]],
  ['list_directory', ['fs_read', search('list', 'dir_path')]],
  ['glob', ['fs_read', search('list', 'dir_path', 'pattern')]],
  ['grep_search', ['fs_read', search('read', 'dir_path', 'include_pattern')]],
  ['write_file', ['fs_write', file('write', 'file_path')]],
  ['replace', ['fs_write', file('write', 'file_path')]],
  ['web_fetch', ['network', fetch]],
  ['google_web_search', ['network', tagged('reads', 'sends')]],
  ['invoke_agent', ['agent_dispatch', tagged('harmless')]],
  ['activate_skill', ['skill', tagged('harmless')]],
  ...otherTools({
    harmless:
      'write_todos update_topic ask_user enter_plan_mode exit_plan_mode complete_task get_internal_docs ' +
      'list_background_processes tracker_create_task tracker_update_task tracker_get_task tracker_list_tasks ' +
      'tracker_add_dependency tracker_visualize',
    reads: 'read_background_output read_mcp_resource list_mcp_resources',
  }),
]);

/** In `mcp_SERVER_TOOL` either part may hold an underscore, so the payload's own account of them comes first. */
function toolName({ tool_name, mcp_context }: JsonObject): string | undefined {
  const context = asObject(mcp_context);
  const [server, tool] = [asText(context.server_name), asText(context.tool_name)];
  return server && tool ? `mcp__${server}__${tool}` : asText(tool_name)?.replace(/^mcp_([^_]+)_/, 'mcp__$1__');
}

export function callOf(payload: JsonObject): ReadCall {
  const { call, complete } = readCall(TOOLS, { ...payload, tool_name: toolName(payload) });
  // This only orders a call among its neighbours, and a retry of a held call may leave it out.
  const request = isObject(call.request) ? { ...call.request, wait_for_previous: undefined } : call.request;
  return { call: { ...call, request }, complete };
}
