const WIDTH = 30;
const EVERY_MS = 100;

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

/** A bar on standard error, if that is a terminal. It draws when told to, since its work leaves timers no room. */
export function progressBar(totalBytes: number): { advance(bytes: number): void; clear(): void } {
  let drawn = -Infinity;
  const draw = (text: string): unknown => process.stderr.isTTY && process.stderr.write(`\r${text}\x1b[K`);
  return {
    advance(bytes) {
      if (performance.now() - drawn < EVERY_MS) return;
      drawn = performance.now();
      const share = Math.min(1, bytes / (totalBytes || 1));
      const bar = '█'.repeat(Math.round(share * WIDTH)).padEnd(WIDTH, '░');
      draw(`${bar} ${Math.floor(share * 100)}%  ${megabytes(bytes)} of ${megabytes(totalBytes)} MB`);
    },
    clear: () => void draw(''),
  };
}
