import type { Action, Call, FileUse, Tag, ToolClass } from '../../event/call.ts';
import { asObject, asText, type JsonObject } from '../../event/json.ts';
import { asId } from '../payload.ts';

/** No action means that the input lacks what the tool needs. */
type Reader = (input: JsonObject) => Action | undefined;

const shell =
  (dialect: 'posix' | 'powershell'): Reader =>
  ({ command }) =>
    typeof command === 'string' ? { kind: 'shell', command, dialect } : undefined;

const file =
  (access: FileUse['access'], key: string): Reader =>
  (input) => {
    const path = asText(input[key]);
    return path === undefined ? undefined : { kind: 'files', files: [{ access, path }] };
  };

const search = (access: FileUse['access'], { path }: JsonObject, glob?: string): Action => ({
  kind: 'files',
  files: [{ access, path: asText(path) || '.', glob }],
});

const tagged =
  (...tags: Tag[]): Reader =>
  () => ({ kind: 'tool', tags });

const fetch: Reader = ({ url }) => (typeof url === 'string' ? { kind: 'fetch', url } : undefined);

const TOOLS = new Map<string, [ToolClass, Reader]>([
  ['Bash', ['shell', shell('posix')]],
  ['PowerShell', ['shell', shell('powershell')]],
  // A monitor follows either a command or a WebSocket.
  ['Monitor', ['shell', (input) => shell('posix')(input) ?? fetch(asObject(input.ws))]],
  ['Read', ['fs_read', file('read', 'file_path')]],
  ['Glob', ['fs_read', (input) => search('list', input, asText(input.pattern))]],
  ['Grep', ['fs_read', (input) => search('read', input, asText(input.glob))]],
  ['Write', ['fs_write', file('write', 'file_path')]],
  ['Edit', ['fs_write', file('write', 'file_path')]],
  ['MultiEdit', ['fs_write', file('write', 'file_path')]],
  ['NotebookEdit', ['fs_write', file('write', 'notebook_path')]],
  ['WebFetch', ['network', fetch]],
  ['WebSearch', ['network', tagged('reads', 'sends')]],
  ['Agent', ['agent_dispatch', tagged('harmless')]],
  ['Task', ['agent_dispatch', tagged('harmless')]],
  ['Workflow', ['agent_dispatch', tagged('harmless')]],
  ['Skill', ['skill', tagged('harmless')]],
]);

const OTHER_TOOLS: Record<Tag, string> = {
  harmless:
    'AskUserQuestion EnterPlanMode ExitPlanMode TodoWrite TaskCreate TaskGet TaskList TaskUpdate TaskStop KillShell ' +
    'ToolSearch ListAgents SendMessage SendUserMessage CronList ScheduleWakeup ReportFindings StructuredOutput ' +
    'ProposeGoal ProposeSkills RefreshMcpTools WaitForMcpServers ShowOnboardingRolePicker OfferChromeSetup',
  reads:
    'TaskOutput BashOutput LSP ReadNotifications ListMcpResources ListMcpResourcesTool ReadMcpResource ' +
    'ReadMcpResourceTool ReadMcpResourceDir',
  writes: 'EnterWorktree ExitWorktree CronCreate CronDelete REPL Projects',
  sends: 'RemoteTrigger PushNotification Artifact SendUserFile',
  irreversible: '',
};

for (const [tag, names] of Object.entries(OTHER_TOOLS)) {
  for (const name of names.match(/\w+/g) ?? []) TOOLS.set(name, ['other', tagged(tag as Tag)]);
}

/** `complete` is false where the input lacks what its tool needs, as in a call that the host rejected. */
export function callOf(payload: JsonObject): { call: Call; complete: boolean } {
  const tool = asId(payload.tool_name);
  const input = payload.tool_input ?? {};
  const server = /^mcp__(.+?)__/.exec(tool ?? '')?.[1];
  const [toolClass, read] = TOOLS.get(tool ?? '') ?? [server ? 'mcp' : 'other'];
  const action: Action | undefined = read ? read(asObject(input)) : { kind: 'tool' };
  // Only these tools take the model's own description of the call. For any other, a description is an argument.
  const described = toolClass === 'shell' || toolClass === 'agent_dispatch';
  const request = described ? { ...asObject(input), description: undefined } : input;
  const call = { id: asId(payload.tool_use_id), tool: tool ?? 'unknown', class: toolClass, server, input, request };
  return { call: { ...call, action: action ?? { kind: 'tool' } }, complete: Boolean(tool && action) };
}
