import { type Expression, type RawBuilder, sql } from 'kysely';

/** For `like … escape '!'`: finds the text anywhere. */
export const anywhere = (text: string): string => `%${text.replace(/[!%_]/g, '!$&')}%`;

/** Ignores the case of ASCII letters, the only ones that both databases fold in these columns. */
export const contains = (whole: Expression<unknown>, text: string): RawBuilder<boolean> =>
  sql`lower(${whole}) like ${anywhere(text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()))} escape '!'`;
