import { structuredPatch } from 'diff';
import { plain } from '../event/words.ts';
import type { FileChange } from '../install/file-change.ts';
import { print, shortPath, styled } from './output.ts';

function shownLine(line: string): string {
  const text = plain(
    line
      .replace(/\r$/, '')
      .replaceAll('\t', '  ')
      .replace(/(?<=Bearer )[\w-]{20,}/g, '…'),
  );
  return line[0] === '+' ? styled('green', text) : line[0] === '-' ? styled('red', text) : text;
}

export function showChange({ path, before, after }: FileChange): void {
  const { hunks } = structuredPatch('', '', before ?? '', after ?? '', '', '', { context: 2 });
  const name = (text?: string): string => (text === undefined ? '/dev/null' : shortPath(path));
  print(styled('bold', `--- ${name(before)}`), styled('bold', `+++ ${name(after)}`));
  for (const { oldStart, oldLines, newStart, newLines, lines } of hunks) {
    print(styled('dim', `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`), ...lines.map(shownLine));
  }
  print('');
}
