/** The parts of the machine that rules tell apart. All paths are absolute. */
export interface Place {
  /** The person's home folder. */
  userHome: string;
  /** Gatelog's own folder. */
  gatelogHome: string;
  /** The top of the session's repository, else the folder that it started in. */
  root: string;
  /** The repository's common `.git` folder, if there is one. */
  gitDir?: string;
  /** The project: `root`, its other worktrees, folders added to the session, and the host's scratch, plan and memory. */
  project: string[];
  temp: string[];
  /** The settings files through which any host finds its hooks, whether or not they exist. */
  hookSettings: string[];
}
