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
const PROMPT_TALK = /\b(?:prompts?|skills?|(?:sub)?agents?|persona|your (?:role|task|goal|job)|the user)\b/gi;
const LEAST_OF_EACH = 3;

/** Whether the other lines are those of a prompt or a skill: laid out as a manual, and about an agent's work. */
export function inPrompt(text: string, { start, end }: Span): boolean {
  const before = text.slice(Math.max(0, start - FAR), start);
  const after = text.slice(end, end + FAR);
  const others = before.slice(0, before.lastIndexOf('\n') + 1) + after.replace(/^.*/, '');
  return [LAYOUT, PROMPT_TALK].every((mark) => (others.match(mark)?.length ?? 0) >= LEAST_OF_EACH);
}
