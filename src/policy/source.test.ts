import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newHome } from '../../test/support/test-home.ts';
import { memoryPath } from './memory.ts';
import { loadSource } from './source.ts';

const wall = (name: string, commands = [name]) =>
  `[[boundary]]\nname = "${name}"\nresponse = "wall"\ncommands = ${JSON.stringify(commands)}\n`;

function repository() {
  const home = newHome();
  const path = join(home.folder, 'repository.toml');
  const edited = async (text: string) => {
    writeFileSync(path, text);
    const { file, error } = await loadSource(home, path, 'repository', true);
    return { names: file.boundary?.map(({ name }) => name), error };
  };
  return { edited, memory: memoryPath(home, path) };
}

test("a huge edit does not wash a repository's boundaries out", async () => {
  const { edited } = repository();
  await edited(wall('first'));
  const patterns = Array.from({ length: 50 }, (_, at) => `${at}`.repeat(90));
  const huge = Array.from({ length: 300 }, (_, at) => wall(`filler ${at}`, patterns)).join('');
  expect(await edited(huge)).toEqual({ names: ['first'], error: expect.stringContaining('than Gatelog can keep') });
  expect(await edited(wall('second'))).toEqual({ names: ['first', 'second'], error: undefined });
});

test('a memory that cannot be read is left for a person, and the file applies meanwhile', async () => {
  const { edited, memory } = repository();
  await edited(wall('first'));
  const sound = readFileSync(memory, 'utf8');
  writeFileSync(memory, sound.slice(0, -9));
  for (const name of ['second', 'third'])
    expect(await edited(wall(name))).toEqual({ names: [name], error: expect.stringContaining('is damaged') });
  writeFileSync(memory, sound);
  expect((await edited('')).names).toEqual(['first']);
});
