import { expect, test } from 'vitest';
import { failure, readLine, rewritten, textBlock } from './messages.ts';

const DATA = '{"row":12345678901234567890,"price":1.10,"huge":1e999,"b":1,"2":"\\u00e9"}';
const ANSWER = `{"jsonrpc":"2.0","id":9007199254740993,"result":{"content":[${DATA}],"structuredContent":${DATA}}}`;

test('a message that gains a warning keeps every other value as the server spelt it', () => {
  const line = readLine(Buffer.from(`${ANSWER}\n`));
  const [message] = line.messages;
  const warned = { ...message, result: { ...message.result, content: [...message.result.content, textBlock('Note')] } };
  expect(rewritten(line, [warned])).toBe(`${ANSWER.replace('}],', '},{"type":"text","text":"Note"}],')}\n`);
});

test('in a batch, a replaced answer keeps its id, and the others their text', () => {
  const line = readLine(Buffer.from(`[${ANSWER}, 7, ${ANSWER}, {}]\n`));
  const withheld =
    '{"jsonrpc":"2.0","id":9007199254740993,"result":{"content":[{"type":"text","text":"No"}],"isError":true}}';
  const fates = [failure(line.messages[0].id, 'No'), 'as it is', 'as it is', undefined];
  expect(rewritten(line, fates)).toBe(`[${withheld},7,${ANSWER}]\n`);
});
