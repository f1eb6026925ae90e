import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linesOf } from '../../src/mcp/proxy/lines.ts';
import { type Fate, readLine, rewritten } from '../../src/mcp/proxy/messages.ts';
import { linesOf as linesOfFile } from '../../src/system/lines.ts';
import { newHome } from '../support/test-home.ts';
import { mutatedText, oddText, runs } from './mutations.ts';

const linesIn = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
const anyText = fc.array(fc.oneof(fc.constant('\n'), oddText)).map((parts) => parts.join('').toWellFormed());

test("the proxy's lines are the same wherever the stream is cut", async () => {
  const property = fc.asyncProperty(anyText, fc.array(fc.nat(40)), async (text, cuts) => {
    const [bytes, starts] = [Buffer.from(text), [0, ...cuts.toSorted((a, b) => a - b)]];
    const lines = [];
    for await (const line of linesOf(Readable.from(starts.map((from, at) => bytes.subarray(from, starts[at + 1])))))
      lines.push(line.toString());
    expect(lines).toEqual(linesIn(text));
  });
  await fc.assert(property, runs(300));
});

test('a rewritten batch holds just the messages that were to go on, on one line', () => {
  const call = (id: number) => ({ jsonrpc: '2.0', id, method: 'tools/call', params: { name: 'a],{"b' } });
  const batches = mutatedText([JSON.stringify([call(1), call(2), [call(3)]]), JSON.stringify(call(4))]);
  const fate = fc.constantFrom<Fate>('as it is', { id: 'other' }, undefined);
  const property = fc.property(batches, fc.array(fate, { minLength: 1 }), (text, choices) => {
    const line = readLine(Buffer.from(`${text.replaceAll('\n', ' ')}\n`));
    if (!line.messages?.length) return;
    const fates = line.messages.map((_, at) => choices[at % choices.length]);
    const sent = rewritten(line, fates);
    const expected = line.messages.flatMap((each, at) => (fates[at] === 'as it is' ? each : (fates[at] ?? [])));
    expect(sent ? readLine(Buffer.from(sent)).messages : []).toEqual(expected);
    expect(linesIn(String(sent ?? '\n'))).toHaveLength(1);
  });
  fc.assert(property, runs(1500));
});

test("a file's lines add up to it, and only those past the limit are left out", () => {
  const path = join(newHome().folder, 'lines');
  const property = fc.property(anyText, fc.nat(20), (text, limit) => {
    writeFileSync(path, text);
    const expected = linesIn(text).map((line) => [line, Buffer.byteLength(line)] as const);
    expect([...linesOfFile(path, Buffer.byteLength(text), limit)]).toEqual(
      expected.map(([line, bytes]) => [bytes > limit ? undefined : line, bytes]),
    );
  });
  fc.assert(property, runs(200));
});
