import { asObject, asText, isObject, type Json, type JsonObject } from '../../event/json.ts';

/** Short words such as `"type": "text"` are the shape itself. */
const SHAPE_WORD = /^[\w.-]{0,24}$/;

function blank(value: Json | undefined, notice: string): Json {
  if (typeof value === 'string') return SHAPE_WORD.test(value) ? value : notice;
  if (Array.isArray(value)) return value.slice(0, 1).map((item) => blank(item, notice));
  if (!isObject(value)) return value ?? null;
  const members = Object.entries(value).filter(([key]) => SHAPE_WORD.test(key));
  return Object.fromEntries(members.map(([key, member]) => [key, blank(member, notice)]));
}

/** The notice in the shape of the tool's own response. The host drops any other shape, and sends the raw output. */
export function withheldOutput({ tool_name, tool_input, tool_response }: JsonObject, notice: string): Json {
  const response = asObject(tool_response);
  const blocks = [{ type: 'text', text: notice }];
  switch (tool_name) {
    case 'Bash':
    case 'PowerShell':
      return { stdout: notice, stderr: '', interrupted: response.interrupted === true, isImage: false };
    case 'Read': {
      const filePath = asText(asObject(tool_input).file_path) ?? '';
      return { type: 'text', file: { filePath, content: notice, numLines: 1, startLine: 1, totalLines: 1 } };
    }
    case 'Grep':
      return { mode: 'content', numFiles: 0, filenames: [], content: notice, numLines: 1 };
    case 'WebFetch':
      return { ...response, codeText: '', result: notice };
    case 'WebSearch':
      return { ...response, results: [notice] };
    case 'Agent':
    case 'Task':
      return { ...response, content: blocks };
    default:
      return asText(tool_name)?.startsWith('mcp__') ? blocks : blank(tool_response, notice);
  }
}
