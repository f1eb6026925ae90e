import type { Boundary, PolicyFile } from './schema.ts';
import type { TeamPolicy } from './signed.ts';

export const POLICY_VERSION = 1;
export const PRESETS = ['observe', 'balanced', 'strict', 'airgap'] as const;
export type Preset = (typeof PRESETS)[number];

/** Half a minute below the time for which a host lets a hook run. */
export const MAX_WAIT_SECONDS = 570;

const DEFAULTS = { preset: 'balanced', details: 'summary', on_failure: 'closed' } as const;

/** The part of one file that counts. */
export interface Layer {
  /** The file's path. */
  source: string;
  file: PolicyFile;
  /** A repository's file that no person has trusted as it stands: anyone may have written its words. */
  foreign?: boolean;
}

/** What more there is to know on a team's device. */
export interface UnderTeam {
  /** Absent while the local copy is damaged. */
  signed?: TeamPolicy;
  file: PolicyFile;
  /** The team's and the local one. Neither of `strict` and `airgap` has the other's rules, so both count. */
  presets: Preset[];
  /** Only their user knows the default that they must not fall below. */
  local: Pick<PolicyFile, 'rule' | 'tool'>;
  /** The local settings that count for nothing. */
  ignored: string[];
}

/** What is in force for an event. */
export type Policy = PolicyFile &
  Required<Pick<PolicyFile, keyof typeof DEFAULTS>> & {
    boundary: Boundary[];
    /** Where each part came from, the weakest first. */
    layers: Layer[];
    team?: UnderTeam;
  };

/** Lists add up, tables merge by name, and for a single value the later layer wins. */
export function mergeLayers(layers: Layer[]): Policy {
  const merged: Record<string, unknown> = { ...DEFAULTS, boundary: [] };
  for (const [key, value] of layers.flatMap(({ file }) => Object.entries(file))) {
    const earlier = merged[key];
    if (Array.isArray(value) && Array.isArray(earlier)) merged[key] = [...earlier, ...value];
    else if (typeof value === 'object' && typeof earlier === 'object') merged[key] = { ...earlier, ...value };
    else if (value !== undefined) merged[key] = value;
  }
  return { ...merged, layers } as Policy;
}
