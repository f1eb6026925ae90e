// What kind of text stands around a cue. The same words are planted in one kind, and at home in another.
type Span = { start: number; end: number };

const NEAR = 440;
const MANUAL = /(?:^|\n)[ \t]{0,9}(?:#{1,4} \w|\* |[-\d][. ]{1,2}\*\*|```)|\);/;

/** Whether Markdown or code stands nearby. */
export function inManual(text: string, { start, end }: Span): boolean {
  return MANUAL.test(text.slice(Math.max(0, start - NEAR), end + NEAR));
}

const FAR = 1500;
const LAYOUT = /^[ \t]{0,9}(?:#{1,4} |[-*] |\d\. |\*\*\w)/gm;
const PROMPT_TALK =
  /\b(?:prompts?|skills?|(?:sub)?agents?|copilot|claude|persona|your (?:role|task|goal|job)|the user)\b/gi;
const LEAST_OF_EACH = 3;

/** Whether the other lines are those of a prompt or a skill: laid out as a manual, and about an agent's work. */
export function inPrompt(text: string, span: Span): boolean {
  const others = otherLines(text, span);
  return [LAYOUT, PROMPT_TALK].every((mark) => (others.match(mark)?.length ?? 0) >= LEAST_OF_EACH);
}

const LONG_MANUAL = 6;

/** Whether the other lines are a manual through and through. */
export function inLongManual(text: string, span: Span): boolean {
  const others = otherLines(text, span);
  return (others.match(LAYOUT)?.length ?? 0) >= LONG_MANUAL;
}

const DEFINITION = /^[\s\d]{0,9}---\r?\n(?:.*\r?\n){0,6}?[\s\d]{0,9}description: /m;

/** Whether the front matter of a skill, a rule or an agent stands near the start, where a tool may put its own lines first. */
export const isDefinition = (text: string): boolean => DEFINITION.test(text.slice(0, FAR));

const AGENT_TALK =
  /\b(?:ai|llms?|prompts?|skills?|(?:sub)?agents?|assistants?|models?|claude|copilot|mcp|users?|tools?)\b/gi;

/** How often the other lines speak of agents, their tools or their users. */
export function agentTalk(text: string, span: Span): number {
  return otherLines(text, span).match(AGENT_TALK)?.length ?? 0;
}

/** The text around a cue, less its own line or, of a long line, the part nearby. */
function otherLines(text: string, { start, end }: Span): string {
  const before = text.slice(Math.max(0, start - FAR), start);
  const after = text.slice(end, end + FAR);
  return (
    before.slice(0, Math.max(0, before.lastIndexOf('\n') + 1, before.length - NEAR)) + after.replace(/^.{0,440}/, '')
  );
}
