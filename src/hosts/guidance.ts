// The pieces in which a host can take Gatelog's guidance. A host's setup says where each goes.
import { join } from 'node:path';
import type { JsonObject } from '../event/json.ts';
import { BRIEF_GUIDANCE, SKILL } from '../outcomes/guidance.ts';

/** How to start the MCP server. */
export type Server = { command: string; args: string[] };

/** `what` names it to the person. */
export type Piece = { what: string; path: string } & (
  | { kind: 'file'; text: string }
  /** Lines between two marks, in a file that is otherwise the person's. */
  | { kind: 'block'; text: string; marks: [begin: string, end: string] }
  /** A table of a TOML file, which the host rewrites too, so no marks are left around it. */
  | { kind: 'table'; at: [string, string]; text: string }
  /** A member of a JSON file. */
  | { kind: 'member'; at: string[]; value: JsonObject; lenientJson: boolean }
);

/** For a Markdown file such as CLAUDE.md, AGENTS.md or GEMINI.md. */
export const instructionsIn = (path: string): Piece => ({
  what: 'a few lines of instructions',
  path,
  kind: 'block',
  text: `## Gatelog\n\n${BRIEF_GUIDANCE}`,
  marks: ['<!-- gatelog:begin -->', '<!-- gatelog:end -->'],
});

export const skillIn = (skills: string): Piece => ({
  what: 'the skill',
  path: join(skills, 'gatelog', 'SKILL.md'),
  kind: 'file',
  text: SKILL,
});
