import { ifPossible } from '../../system/attempt.ts';

const POLL_MS = 200;

/** Tells listeners when `version` changes. It looks only while someone listens. */
export class Feed {
  private readonly listeners = new Set<() => void>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly version: () => string) {}

  watch(changed: () => void): () => void {
    this.listeners.add(changed);
    this.timer ??= this.poll();
    return () => {
      this.listeners.delete(changed);
      if (this.listeners.size > 0) return;
      clearInterval(this.timer);
      this.timer = undefined;
    };
  }

  private poll(): NodeJS.Timeout {
    let seen = ifPossible(this.version);
    return setInterval(() => {
      const now = ifPossible(this.version);
      if (now !== seen) for (const listener of this.listeners) listener();
      seen = now;
    }, POLL_MS).unref();
  }
}
