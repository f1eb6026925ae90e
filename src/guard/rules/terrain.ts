import type { Place } from '../../session/place.ts';
import { Disk } from '../../shell/disk.ts';
import { isWithin } from '../../shell/glob.ts';
import type { Machine } from '../../shell/machine.ts';
import { type HostSettings, readHostSettings } from './host-settings.ts';

export type Zone = 'project' | 'temp' | 'outside';

const SHARED_TEMP = ['/tmp', '/var/tmp', '/dev/shm', '/var/folders'];
const ANY_HOME = /^\/(?:(?:home|Users)\/[^/]+|root)(?=\/|$)/;
const CONTENTS = /(?:\/(?:\*\*?|\.\*|\*\.\*|\.\[[!^]\.\]\*|\.\?\?\*)){1,8}$/;

/** The top folders of a system, whose loss takes the machine or everyone's files with it. */
export const SYSTEM_TOP =
  /^(\/private)?\/(bin|boot|dev|etc|home|lib(32|64)?|opt|root|sbin|srv|usr(\/(bin|lib|local|sbin|share))?|var(\/lib)?|Applications|Library|System|Users|Volumes)?$/;

/** What a build or a download makes again. */
export const REBUILDABLE =
  /(^|\/)(node_modules|\.?venv|__pycache__|\.(next|nuxt|turbo|svelte-kit|parcel-cache|pytest_cache|mypy_cache|ruff_cache|tox|terraform|gradle)|dist|build|target|out|coverage|\.?cache|Caches|DerivedData|\.?tmp)(\/|$)|\.(pyc|o|class|log|tsbuildinfo)$|\.DS_Store$/;

/** The folder that a target leaves empty: `a` for both `a` and `a/*`. */
export const folderOf = (target: string): string => target.replace(CONTENTS, '') || '/';

/** The place with its links followed, as the paths of effects are. It looks at the machine only when asked. */
export class Terrain {
  readonly disk: Disk;
  private zones?: [folder: string, zone: Zone][];
  private read?: HostSettings;
  private readonly reals = new Map<string, string>();

  constructor(
    readonly place: Place,
    readonly machine: Machine,
  ) {
    this.disk = new Disk(machine);
  }

  real(path: string): string {
    const real = this.reals.get(path) ?? this.disk.real(path);
    this.reals.set(path, real);
    return real;
  }

  get home(): string {
    return this.real(this.place.userHome);
  }

  get settings(): HostSettings {
    this.read ??= readHostSettings(this.place, this.machine);
    return this.read;
  }

  /** The folders that are the agent's to work in. A session started in the home folder or above has none there. */
  get project(): string[] {
    return this.allZones().flatMap(([folder, zone]) => (zone === 'project' ? folder : []));
  }

  /** The most specific folder decides, so a home inside a temp folder is still personal. */
  zoneOf(path: string): Zone {
    const zone = this.allZones().find(([folder]) => isWithin(path, folder))?.[1] ?? 'outside';
    if (zone !== 'outside') return zone;
    const added = this.settings.addedFolders.map((folder) => this.real(folder));
    const isAdded = added.some((folder) => path !== folder && isWithin(path, folder) && !this.isTooWide(folder));
    return isAdded || this.adoptedRepository(path) ? 'project' : zone;
  }

  /** For a session with no project of its own, a repository below its folder counts as one. */
  adoptedRepository(path: string): string | undefined {
    const root = this.real(this.place.root);
    if (!this.isTooWide(root) || !isWithin(path, root)) return undefined;
    const top = this.disk.holder(path, '.git');
    return top && !this.isTooWide(top) && !this.inHome(top).startsWith('~/.') ? top : undefined;
  }

  /** The path with `~` for whichever home folder holds it. */
  inHome(path: string): string {
    const home = [this.home, this.place.userHome].find((folder) => folder !== '/' && isWithin(path, folder));
    return home ? `~${path.slice(home.length)}` : path.replace(ANY_HOME, '~');
  }

  /** The part of a path that lies inside the project. */
  inProject(path: string): string {
    return path.slice(this.project.find((folder) => isWithin(path, folder))?.length ?? 0);
  }

  exists(path: string): boolean {
    return this.disk.entry(path) !== undefined;
  }

  private isTooWide(folder: string): boolean {
    return (
      isWithin(this.home, folder) || SYSTEM_TOP.test(folder) || SHARED_TEMP.some((temp) => this.real(temp) === folder)
    );
  }

  private allZones(): [string, Zone][] {
    if (!this.zones) {
      const { root, project, temp } = this.place;
      const zoned = (zone: Zone, folders: string[]): [string, Zone][] =>
        folders.map((folder) => [this.real(folder), zone]);
      const own = zoned('project', [root, ...project]).filter(([folder]) => !this.isTooWide(folder));
      const scratch = zoned('temp', [...temp, ...SHARED_TEMP]).filter(([folder]) => folder !== '/');
      this.zones = [...own, ...zoned('outside', [this.home]), ...scratch].sort(([a], [b]) => b.length - a.length);
    }
    return this.zones;
  }
}
