import fc from 'fast-check';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { isObject } from '../../src/event/json.ts';
import type { Piece } from '../../src/hosts/guidance.ts';
import { parseSettings } from '../../src/hosts/settings-text.ts';
import { withoutPiece, withPiece } from '../../src/install/edit-piece.ts';
import { ifPossible } from '../../src/system/attempt.ts';
import { mutatedText, readOrRefused, runs } from './mutations.ts';

const SETTINGS = { model: 'opus', env: { A: '1' }, mcpServers: { db: { args: ['-v', 2, null] } } };
const JSON_TEXTS = [JSON.stringify(SETTINGS), `${JSON.stringify(SETTINGS, null, '\t')}\r\n`];
const TOML_TEXT = '# Mine\nmodel = "gpt"\n\n[mcp_servers.db]\nargs = ["-v"]\n';

const about = { what: 'a piece', path: 'file' };

test('settings are read just as the host reads them, or refused', () => {
  const property = fc.property(mutatedText(JSON_TEXTS), (text) => {
    const [ours, theirs] = [readOrRefused(() => parseSettings(text, 'f', false)), ifPossible(() => JSON.parse(text))];
    fc.pre(text.trim() !== '' && !text.includes('__proto__'));
    expect(JSON.stringify(ours)).toBe(JSON.stringify(isObject(theirs) ? theirs : undefined));
  });
  fc.assert(property, runs(1500));
});

test.each<[Piece, string[], (text: string) => unknown]>([
  [{ ...about, kind: 'member', at: ['mcpServers', 'g'], value: { a: 1 }, lenientJson: false }, JSON_TEXTS, JSON.parse],
  [{ ...about, kind: 'table', at: ['mcp_servers', 'g'], text: '[mcp_servers.g]\na = 1' }, [TOML_TEXT], parse],
  [{ ...about, kind: 'block', marks: ['<!-- g -->', '<!-- /g -->'], text: 'A\nB' }, ['# Mine\n\nBe brief.\n'], String],
])('guidance as a $kind goes in once, and comes out without a trace', (piece, samples, meaningOf) => {
  const property = fc.property(mutatedText(samples), (text) => {
    const put = readOrRefused(() => withPiece(text, piece));
    if (!put || text.trim() === '' || text.endsWith('\r')) return;
    const placed = { piece, depth: put.depth };
    expect(withPiece(put.text, piece, placed).text).toBe(put.text);
    expect(meaningOf(withoutPiece(put.text, placed))).toEqual(meaningOf(text));
  });
  fc.assert(property, runs(500));
});
