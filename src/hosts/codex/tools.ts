import type { FileUse } from '../../event/call.ts';
import { asText, type JsonObject } from '../../event/json.ts';
import {
  dialectOn,
  file,
  otherTools,
  type ReadCall,
  type Reader,
  readCall,
  shell,
  type ToolRow,
  tagged,
} from '../tool-table.ts';

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/s;

/** Codex takes an indented header too, so one counts even where it may be a line of context. */
function filesOfPatch(patch: string): FileUse[] {
  const files: FileUse[] = [];
  for (const line of patch.split('\n')) {
    const [, verb, path] = HEADER.exec(line.trim()) ?? [];
    if (path === undefined) continue;
    const moved = verb === 'Move to' ? files.pop() : undefined;
    if (moved) files.push({ ...moved, access: 'delete' });
    files.push({ access: verb === 'Delete File' ? 'delete' : 'write', path: path.trim() });
  }
  return files;
}

const patch: Reader = ({ command }) => {
  const text = asText(command);
  return text === undefined ? undefined : { kind: 'files', files: filesOfPatch(text) };
};

const TOOLS = new Map<string, ToolRow[1]>([
  // The payload's `cwd` is already the call's own folder.
  ['Bash', ['shell', shell(dialectOn(process.platform))]],
  ['apply_patch', ['fs_write', patch]],
  ['view_image', ['fs_read', file('read', 'path')]],
  ['web_search', ['network', tagged('reads', 'sends')]],
  ['spawn_agent', ['agent_dispatch', tagged('harmless')]],
  ...otherTools({
    harmless:
      'update_plan request_user_input tool_search list_agent_models send_input wait_agent close_agent resume_agent',
    reads: 'list_mcp_resources list_mcp_resource_templates read_mcp_resource',
  }),
]);

export const callOf = (payload: JsonObject): ReadCall => readCall(TOOLS, payload);
