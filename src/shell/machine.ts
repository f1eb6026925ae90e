export type Entry = { kind: 'file' | 'folder' | 'other' } | { kind: 'link'; target: string };

/** All that the analyser sees of the machine. Nothing here throws: what cannot be seen is absent. */
export interface Machine {
  /** Does not follow a link. */
  entry(path: string): Entry | undefined;
  list(folder: string): string[];
  /** The text of a regular file of at most `maxBytes`. */
  text(path: string, maxBytes: number): string | undefined;
}

/** Where a command would run. */
export interface Surroundings {
  machine: Machine;
  cwd: string;
  home: string;
  temp: string;
  /** Runs work, and interrupts it if it takes too long. False if it did. */
  underDeadline(work: () => void): boolean;
  /** Other variables whose values are known. */
  variables?: Record<string, string>;
}
