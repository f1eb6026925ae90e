import { median, timeEach } from './statistics.ts';
import { printTable } from './table.ts';

const RUNS = 15;

export interface Pages {
  /** What every page asks for besides its own. */
  frame: string[];
  pages: Record<string, string[]>;
  targetMs: number;
}

/** Asks for all of a page's data at once, as a browser does. Says whether each page's median is within the target. */
export async function timePages(
  { frame, pages, targetMs }: Pages,
  get: (path: string) => Promise<unknown>,
): Promise<boolean> {
  const rows: [string, number, number][] = [];
  for (const [page, paths] of Object.entries(pages)) {
    const samples = await timeEach(RUNS, () => Promise.all([...frame, ...paths].map((path) => get(path))));
    rows.push([page, median(samples), Math.max(...samples)]);
  }
  printTable(["All of a page's requests", 'median ms', 'worst ms'], rows);
  return rows.every(([, typical]) => typical <= targetMs);
}
