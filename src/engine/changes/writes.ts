import type { Analysis, FileEffect } from '../../event/effect.ts';

/** The effects of a call that can change what a file on this machine holds. */
export const writesOf = ({ effects }: Analysis): FileEffect[] =>
  effects.flatMap((effect) => {
    if (effect.remote || (effect.kind !== 'write' && effect.kind !== 'delete')) return [];
    return effect.change === 'permissions' || effect.path.startsWith('/dev/') ? [] : effect;
  });
