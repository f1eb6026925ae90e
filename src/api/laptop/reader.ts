import { readLedger } from '../../ledger/open.ts';
import { IN_MEMORY, type Sqlite } from '../../ledger/sqlite.ts';
import { type Queries, queriesOn } from '../../ledger/tables.ts';
import { statIfThere } from '../../system/files.ts';
import type { Home } from '../../system/home.ts';

/** A read-only connection that follows the ledger, also when it first appears or a successor replaces it. */
export class Reader {
  private open?: { file?: number; sqlite: Sqlite; queries: Queries };

  constructor(private readonly home: Home) {}

  current(): { sqlite: Sqlite; queries: Queries } {
    const stats = statIfThere(this.home.ledger);
    const isStandIn = stats !== undefined && this.open?.sqlite.path === IN_MEMORY;
    if (this.open && this.open.file === stats?.ino && !isStandIn) return this.open;
    this.open?.sqlite.close();
    this.open = undefined;
    const sqlite = readLedger(this.home);
    this.open = { file: stats?.ino, sqlite, queries: queriesOn(sqlite) };
    return this.open;
  }

  /** Differs after any commit. */
  version(): string {
    const row = this.current().sqlite.get<{ data_version: number }>('PRAGMA data_version');
    return `${this.open?.file}:${row?.data_version}`;
  }
}
