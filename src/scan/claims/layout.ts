import { CHECK_KINDS } from '../runners/runner.ts';
import { linesOf, summaryOf } from '../runners/summary.ts';

/** One line of a reply, out of its Markdown. */
export interface Line {
  text: string;
  role: 'heading' | 'item' | 'prose';
  indent: number;
}

const FENCE = /^\s*(```|~~~)/;
const BULLET = /^(?:[-*+•▪◦]|\d{1,3}[.)])\s+/;
/** Columns that hold something other than the present result. */
const OTHER_COLUMN =
  /^(before|was|previous|baseline|old|expected|target|goal|ci|purpose|description|meaning|notes?)\b/i;
const NOUNS = { tests: 'tests', build: 'build', lint: 'lint', typecheck: 'typecheck' };

/** A pasted block speaks only through a runner's totals, which are put as the sentence that they amount to. */
function fromFence(block: string[]): Line[] {
  const lines = linesOf(block.join('\n'));
  return CHECK_KINDS.flatMap((kind): Line[] => {
    const summary = summaryOf(kind, lines);
    if (!summary || summary.counts?.passed === 0 || (kind !== 'tests' && lines.some((line) => /^Finished/.test(line))))
      return [];
    const text = `${summary.counts?.passed ?? ''} ${NOUNS[kind]} ${summary.ok ? 'passed' : 'failed'}`;
    return [{ text, role: 'item', indent: 1 }];
  });
}

const cellsOf = (row: string): string[] =>
  row
    .replace(/^\||\|$/g, '')
    .split('|')
    .map((cell) => cell.trim());

/** A row reads as "label: result". Where the header names the checks, each cell takes its column's name. */
function fromRow(cells: string[], header: string[]): string {
  if (header.filter((name) => /^(tests?|build|lint|types?|type ?-?check)$/i.test(name)).length > 1)
    return cells.map((cell, at) => `${header[at]}: ${cell}`).join('; ');
  return cells.filter((cell, at) => cell && (at === 0 || !OTHER_COLUMN.test(header[at] ?? ''))).join(': ');
}

const plain = (line: string): string =>
  line
    .replace(/[‘’]/g, "'")
    .replace(/[“”«»]/g, '"')
    .replace(/(?<=^|\s)'([^'\n]{1,200})'(?=$|[\s.,;:])/g, '"$1"')
    .replace(/~~[^~]{1,300}~~|\*\*|__|\uFE0F|(?<=\])\([^\s()]{1,300}\)/g, '')
    .replace(/:(white_check_mark|heavy_check_mark):/g, '✅');

/** The lines in which the agent speaks for itself: no quotations, and no code. */
export function linesOfReply(reply: string): Line[] {
  const lines: Line[] = [];
  let fence: string[] | undefined;
  let header: string[] | undefined;
  const rows = reply.split(/\r\n?|\n/);
  for (const [at, raw] of rows.entries()) {
    if (FENCE.test(raw) && !/\S```\s*$/.test(raw.trim().slice(3))) {
      if (fence) lines.push(...fromFence(fence));
      fence = fence ? undefined : [];
    } else if (fence) fence.push(raw);
    else {
      const text = plain(raw).trim();
      const indent = raw.length - raw.trimStart().length;
      if (!text.includes('|')) header = undefined;
      if (!text || text.startsWith('>') || /^[-|:=\s]+$/.test(text)) continue;
      if (text.includes('|') && /^[\s|:]*-[-|:\s]+$/.test(rows[at + 1]?.slice(0, 500) ?? '')) header = cellsOf(text);
      else if (header || text.startsWith('|'))
        lines.push({ text: fromRow(cellsOf(text), header ?? []), role: 'item', indent });
      else if (/^#{1,6} |^\*\*[^*]+\*\*:?$/.test(raw.trim()))
        lines.push({ text: text.replace(/^#+ /, ''), role: 'heading', indent });
      else lines.push({ text: text.replace(BULLET, ''), role: BULLET.test(text) ? 'item' : 'prose', indent });
    }
  }
  return lines;
}

/** Splits at the ends of sentences, but never inside code or a quotation. */
export function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const { 0: piece, index } of text.matchAll(/`[^`]{1,300}`|"[^"]{1,300}"|(?<!\.|e\.g|i\.e|\s)[.!?](?=\s|$)/g)) {
    if (piece.length > 1 && !/[.!?]"$/.test(piece)) continue;
    sentences.push(text.slice(start, index + piece.length));
    start = index + piece.length;
  }
  return [...sentences, text.slice(start)].filter((sentence) => sentence.trim());
}
