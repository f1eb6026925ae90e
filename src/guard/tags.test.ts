import { expect, test } from 'vitest';
import { World } from '../../test/support/guard-world.ts';
import { tagsFromName } from './tags.ts';

test.each([
  ['mcp__blog__get_post', ['reads']],
  ['mcp__delete-me__listFiles', ['reads']],
  ['mcp__slack__postMessage', ['writes', 'sends']],
  ['mcp__github__create_issue', ['writes', 'sends']],
  ['mcp__db__find_and_delete', ['writes', 'irreversible']],
  ['mcp__stripe__create_refund', ['writes', 'irreversible']],
  ['Frobnicate', ['writes']],
])('%s is tagged %j', (tool, tags) => expect(tagsFromName(tool)).toEqual(tags));

test('the policy overrides a name, and a command is tagged by its effects', () => {
  const world = new World();
  const tool = { 'mcp__db__*': { tags: ['reads'] }, mcp__db__drop: { tags: ['harmless'] } };
  expect(world.analyse({ tool: 'mcp__db__drop', input: {} }, { tool }).tags).toEqual(['harmless']);
  expect(world.analyse({ tool: 'mcp__db__delete', input: {} }, { tool }).tags).toEqual(['reads']);
  expect(world.analyse('npm publish').tags).toEqual(['sends', 'irreversible']);
});
