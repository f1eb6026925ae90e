/** No token and no encoded sentence is shorter. */
export const LONG_RUN = 20;

/** The position of the next match at or after `from`, or -1. */
export type Seek = (text: string, from: number) => number;

/** Seeks long runs of word characters and `marks`. It reads back from where one would end, and so skips most text. */
export function longRunsOf(marks: string): Seek {
  const inRun = new Uint8Array(128).fill(1, 48, 58).fill(1, 65, 91).fill(1, 97, 123);
  for (const mark of `_${marks}`) inRun[mark.charCodeAt(0)] = 1;
  return (text, from) => {
    for (let start = from, read = from; start + LONG_RUN <= text.length; ) {
      let index = start + LONG_RUN - 1;
      while (index >= read && inRun[Math.min(text.charCodeAt(index), 127)]) index--;
      if (index < read) return start;
      read = start + LONG_RUN;
      start = index + 1;
    }
    return -1;
  };
}
