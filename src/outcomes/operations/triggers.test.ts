import { expect, it } from 'vitest';
import { type Asked, analysed } from '../../../test/support/analysed.ts';
import { consequenceOf } from './consequence.ts';
import { triggersOf } from './triggers.ts';

const triggers = { commands: ['ship {app} *--tag={tag}*', 'ship *'], tools: ['mcp__ops__ship'], files: ['live/*'] };
const contract = { name: 'shipped', params: ['app', 'tag'], triggers };

it.each<[Asked, object[]]>([
  ['ship shop --wait --tag=v1.2 --quiet', [{ app: 'shop', tag: 'v1.2' }]],
  ['cd x && sudo ./bin/ship "my shop" --tag=1 > log', [{ app: 'my shop', tag: '1' }]],
  ['T=2; ship a --tag=$T; ship b --tag=$UNKNOWN', [{ app: 'a', tag: '2' }, { app: 'b' }]],
  ['ship shop', [{}]],
  ['ship shop --dry-run', []],
  ['echo ship shop', []],
  ['cat live/a', []],
  [['Write', { file_path: 'live/a' }], [{}]],
  [['mcp__ops__ship', { app: 'shop', tag: 3, other: 1 }], [{ app: 'shop', tag: '3' }]],
])('finds in %j the values %j', (asked, values) => {
  expect(triggersOf(contract, ...analysed(asked))).toEqual(values);
});

it.each<[Asked, string | undefined]>([
  ['git push origin main', 'sends'],
  ['curl -X DELETE https://api.invalid/a', 'sends'],
  ['npm publish', 'irreversible'],
  [['mcp__crm__update_contact', {}], 'writes'],
  [['mcp__crm__get_contact', {}], undefined],
  [['mcp__gatelog__begin_operation', {}], undefined],
  [['WebSearch', { query: 'a' }], undefined],
  ['npm install && git commit -m a && rm b && curl https://api.invalid/a', undefined],
])('gives %j the consequence %s', (asked, consequence) => {
  const [call, { analysis }] = analysed(asked);
  expect(consequenceOf(call, analysis)).toBe(consequence);
});
