/** Carries the token that shows a person. */
export const PRESENCE_HEADER = 'gatelog-presence';
