import { plain } from '../event/words.ts';
import type { Finding } from '../hosts/host.ts';
import { print, styled } from './output.ts';

const MARKS = { ok: styled('green', '✓'), note: styled('yellow', '!'), fault: styled('red', '✗') };

export function showFindings(findings: Finding[]): void {
  for (const { level, what, fix } of findings) {
    print(`${MARKS[level]} ${plain(what)}`, ...(fix ? [`  Fix: ${plain(fix)}`] : []));
  }
}
