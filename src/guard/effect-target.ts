import type { Effect } from '../event/effect.ts';

/** What an effect is on, in a few words. */
export function effectTarget(effect: Effect): string {
  switch (effect.kind) {
    case 'run':
      return `${effect.program} ${effect.subcommand ?? ''}`;
    case 'send': {
      const along = [...(effect.files ?? []), ...(effect.secrets ?? [])].join(', ') || (effect.carries && 'data');
      return `${effect.host ?? effect.gitRemote ?? effect.purpose ?? 'an unknown host'}${along ? `, with ${along}` : ''}`;
    }
    case 'discard':
      return `${effect.what} ${effect.ref ? `${effect.ref} ` : ''}in ${effect.repository}`;
    case 'destroy':
      return effect.resource;
    case 'reveal':
      return effect.secret;
    case 'evaluate':
      return `code from ${effect.from}`;
    case 'signal':
      return effect.target;
    case 'control':
      return effect.command;
    case 'name':
      return effect.path;
    default: {
      const notes = [effect.change, effect.recursive && 'recursive', effect.shown && 'shown']
        .filter(Boolean)
        .join(', ');
      return notes ? `${effect.path} (${notes})` : effect.path;
    }
  }
}
