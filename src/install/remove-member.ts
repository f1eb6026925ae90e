// The editor's own removal cuts into the item before the last one of a compact list, and takes comments with it.
import { createScanner, findNodeAtLocation, type JSONPath, type Node, parseTree } from 'jsonc-parser';

const endOf = ({ offset, length }: Node): number => offset + length;

/** Where the comma after a node stands, past any comments. */
function commaAfter(text: string, node?: Node): number | undefined {
  if (!node) return undefined;
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Takes an item or a property out of JSON text, with its comma and the blank before it. All other bytes stay. */
export function removeMember(text: string, path: JSONPath): string {
  const root = parseTree(text);
  const value = root && findNodeAtLocation(root, path);
  const member = value?.parent?.type === 'property' ? value.parent : value;
  const siblings = member?.parent?.children;
  if (!member || !siblings) return text;
  const comma = commaAfter(text, member) ?? commaAfter(text, siblings[siblings.indexOf(member) - 1]);
  const withoutComma = (from: number, to: number): string =>
    comma !== undefined && comma >= from && comma < to
      ? text.slice(from, comma) + text.slice(comma + 1, to)
      : text.slice(from, to);
  const [head, tail] = [withoutComma(0, member.offset), withoutComma(endOf(member), text.length)];
  const trimmed = head.trimEnd();
  // The line break that ends a comment must stay, or the comment would swallow what follows.
  const mayBeInComment = trimmed.slice(trimmed.lastIndexOf('\n') + 1).includes('//') && !/^\r?\n/.test(tail);
  return (mayBeInComment ? head : trimmed) + tail;
}
