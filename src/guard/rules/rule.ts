import type { Response } from '../../event/decision.ts';
import type { Effect, FileEffect } from '../../event/effect.ts';
import type { Preset } from '../../policy/policy.ts';
import type { Git } from '../../system/git.ts';
import type { Terrain } from './terrain.ts';

/** What a rule may look at besides the effect. */
export interface Context {
  terrain: Terrain;
  git: Git;
  /** All the effects of the call, in order. */
  effects: Effect[];
  /** Whether the policy takes this path out of the rule's reach. */
  exempt(path: string): boolean;
}

/** The target that crosses a rule, in a few words. */
export type Finding = string | false | undefined;

export interface Rule {
  /** Stable: policies and sealed records name it. */
  id: string;
  response: Response;
  /** The start of a sentence that ends with the finding. */
  reason: string;
  safer: string;
  /** The preset that turns it on. Without one it is always on. */
  preset?: Preset;
  find(effect: Effect, context: Context): Finding | Promise<Finding>;
  /** Commands that cross it, in a project with uncommitted work. Tests run these and the next. */
  stops: string[];
  /** Look-alikes that cross no rule. */
  passes: string[];
}

export type Change = Effect & FileEffect;

/** A write or a delete, on a path that is known at least in part. */
export const isChange = (effect: Effect): effect is Change =>
  (effect.kind === 'write' || effect.kind === 'delete') && !effect.unresolved;

/** The path, and the link through which it was reached. */
export const namesOf = ({ path, alias }: FileEffect): string[] => (alias ? [path, alias] : [path]);

export const described = ({ path, remote }: Change): string => (remote ? `${path} on ${remote}` : path);
