import { expect, test } from 'vitest';
import { World } from '../../../test/support/guard-world.ts';
import { CLIENTS } from './all.ts';

const world = new World();
const ROWS = CLIENTS.flatMap(({ rows }) => rows);

const doingsOf = (command) =>
  world
    .analyse(command)
    .effects.flatMap(({ kind, purpose }) =>
      purpose === 'publish' ? purpose : /destroy|reveal/.test(kind) ? kind : [],
    );

test.each(ROWS.flatMap(({ matching, does }) => matching.map((command) => [command, does])))(
  '%s would %s',
  (command, does) => expect(doingsOf(command)).toEqual([does]),
);

test.each(ROWS.flatMap(({ others, does }) => others.map((command) => [command, does])))(
  '%s would not %s',
  (command, does) => expect(doingsOf(command)).not.toContain(does),
);
