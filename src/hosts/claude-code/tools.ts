import { asObject, type JsonObject } from '../../event/json.ts';
import {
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

const fetch: Reader = ({ url }) => (typeof url === 'string' ? { kind: 'fetch', urls: [url] } : undefined);

const TOOLS = new Map<string, ToolRow[1]>([
  ['Bash', ['shell', shell('posix')]],
  ['PowerShell', ['shell', shell('powershell')]],
  // A monitor follows either a command or a WebSocket.
  ['Monitor', ['shell', (input) => shell('posix')(input) ?? fetch(asObject(input.ws))]],
  ['Read', ['fs_read', file('read', 'file_path')]],
  ['Glob', ['fs_read', search('list', 'path', 'pattern')]],
  ['Grep', ['fs_read', search('read', 'path', 'glob')]],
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
  ...otherTools({
    harmless:
      'AskUserQuestion EnterPlanMode ExitPlanMode TodoWrite TaskCreate TaskGet TaskList TaskUpdate TaskStop KillShell ' +
      'ToolSearch ListAgents SendMessage SendUserMessage CronList ScheduleWakeup ReportFindings StructuredOutput ' +
      'ProposeGoal ProposeSkills RefreshMcpTools WaitForMcpServers ShowOnboardingRolePicker OfferChromeSetup',
    reads:
      'TaskOutput BashOutput LSP ReadNotifications ListMcpResources ListMcpResourcesTool ReadMcpResource ' +
      'ReadMcpResourceTool ReadMcpResourceDir',
    writes: 'EnterWorktree ExitWorktree CronCreate CronDelete REPL Projects',
    sends: 'RemoteTrigger PushNotification Artifact SendUserFile',
  }),
]);

export const callOf = (payload: JsonObject): ReadCall => readCall(TOOLS, payload);
