// Turns a host's tool and its input into a call. Each host gives a table of its own tools.
import type { Action, Call, FileUse, Tag, ToolClass } from '../event/call.ts';
import type { Happening } from '../event/event.ts';
import { asObject, asText, type Json, type JsonObject } from '../event/json.ts';
import { asId, UnreadablePayload } from './payload.ts';

/** No action means that the input lacks what the tool needs. */
export type Reader = (input: JsonObject) => Action | undefined;

export type ToolRow = [name: string, tool: [ToolClass, Reader]];

/** `complete` is false where the input lacks what its tool needs, as in a call that the host rejected. */
export type ReadCall = { call: Call; complete: boolean };

export const PROBE_TOOL = 'GatelogProbe';

/** The language of a host that has one shell tool and runs it in the system's shell. */
export const dialectOn = (platform: NodeJS.Platform): 'posix' | 'powershell' =>
  platform === 'win32' ? 'powershell' : 'posix';

export const shell =
  (dialect: 'posix' | 'powershell', folderKey = ''): Reader =>
  (input) => {
    const command = asText(input.command);
    return command === undefined ? undefined : { kind: 'shell', command, dialect, cwd: asText(input[folderKey]) };
  };

export const file =
  (access: FileUse['access'], key: string): Reader =>
  (input) => {
    const path = asText(input[key]);
    return path === undefined ? undefined : { kind: 'files', files: [{ access, path }] };
  };

export const search =
  (access: FileUse['access'], folderKey: string, globKey = ''): Reader =>
  (input) => ({
    kind: 'files',
    files: [{ access, path: asText(input[folderKey]) || '.', glob: asText(input[globKey]) }],
  });

export const tagged =
  (...tags: Tag[]): Reader =>
  () => ({ kind: 'tool', tags });

/** Rows for the tools of which only a tag is known. Their names are separated by spaces. */
export const otherTools = (names: Partial<Record<Tag, string>>): ToolRow[] =>
  Object.entries(names).flatMap(([tag, all]) =>
    all.split(' ').map((name): ToolRow => [name, ['other', tagged(tag as Tag)]]),
  );

export function readCall(tools: ReadonlyMap<string, ToolRow[1]>, payload: JsonObject): ReadCall {
  const tool = asId(payload.tool_name);
  const input: Json = payload.tool_input ?? {};
  const server = /^mcp__(.+?)__/.exec(tool ?? '')?.[1];
  const [toolClass, read] = tools.get(tool ?? '') ?? [server ? 'mcp' : 'other'];
  const action: Action | undefined = read ? read(asObject(input)) : { kind: 'tool' };
  // Only these tools take the model's own description of the call. For any other, a description is an argument.
  const described = toolClass === 'shell' || toolClass === 'agent_dispatch';
  const request = described ? { ...asObject(input), description: undefined } : input;
  const call = { id: asId(payload.tool_use_id), tool: tool ?? 'unknown', class: toolClass, server, input, request };
  return { call: { ...call, action: action ?? { kind: 'tool' } }, complete: Boolean(tool && action) };
}

export function requestOf({ call, complete }: ReadCall): Happening {
  if (!complete) throw new UnreadablePayload('malformed', 'the event does not say what the call would do');
  return call.tool === PROBE_TOOL ? { type: 'doctor.probed' } : { type: 'tool.requested', call };
}
