import type { Json } from '../event/json.ts';
import type { State } from './state.ts';

type Rows = Map<string, string>;

/** A session's state in memory only, for a replay. It can go back to its last `commit`. */
export class PassingState implements State {
  private readonly kinds = new Map<string, Rows>();
  private readonly committed = new Map<string, Rows>();

  get<Value extends Json>(kind: string, key = ''): Value | undefined {
    const text = this.kinds.get(kind)?.get(key);
    return text === undefined ? undefined : JSON.parse(text);
  }

  list<Value extends Json>(kind: string): [key: string, value: Value][] {
    return Array.from(this.kinds.get(kind) ?? [], ([key, text]) => [key, JSON.parse(text)]);
  }

  set(kind: string, key: string, value: Json): void {
    const rows = this.writable(kind);
    // A key that is written again becomes the newest.
    rows.delete(key);
    rows.set(key, JSON.stringify(value));
  }

  delete(kind: string, key?: string): void {
    if (key === undefined) this.writable(kind).clear();
    else this.writable(kind).delete(key);
  }

  keepNewest(kind: string, count: number): void {
    const rows = this.writable(kind);
    for (const key of rows.keys()) {
      if (rows.size <= count) return;
      rows.delete(key);
    }
  }

  commit(): void {
    this.committed.clear();
  }

  rollBack(): void {
    for (const [kind, rows] of this.committed) this.kinds.set(kind, rows);
    this.commit();
  }

  private writable(kind: string): Rows {
    const rows = this.kinds.get(kind) ?? new Map<string, string>();
    this.kinds.set(kind, rows);
    if (!this.committed.has(kind)) this.committed.set(kind, new Map(rows));
    return rows;
  }
}
