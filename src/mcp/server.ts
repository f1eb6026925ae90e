import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { SERVER_NAME } from '../guard/own-tools.ts';
import { BRIEF_GUIDANCE } from '../outcomes/guidance.ts';
import { VERSION } from '../system/build.ts';
import type { Home } from '../system/home.ts';
import { evidenceTools } from './evidence-tools.ts';
import { operationTools } from './operation-tools.ts';
import { planTools } from './plan-tools.ts';
import type { ToolGroup } from './tool.ts';

/** An agent calls these, so none may do what only a person may, or give out a credential. */
const GROUPS: ToolGroup[] = [operationTools, planTools, evidenceTools];

/** Serves until standard input closes. */
export async function serveMcp(home: Home): Promise<void> {
  const server = new McpServer({ name: SERVER_NAME, version: VERSION }, { instructions: BRIEF_GUIDANCE });
  for (const register of GROUPS) register(server, home);
  await server.connect(new StdioServerTransport());
}
