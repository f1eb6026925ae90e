import {
  applyEdits,
  type FormattingOptions,
  findNodeAtLocation,
  format,
  type JSONPath,
  modify,
  parseTree,
  visit,
} from 'jsonc-parser';
import { GatelogError } from '../event/error.ts';
import { isObject, type Json, type JsonObject } from '../event/json.ts';
import { parseSettings } from '../hosts/settings-text.ts';
import { removeMember } from './remove-member.ts';

export const isEmpty = (value: Json | undefined): boolean =>
  typeof value === 'object' && value !== null && Object.keys(value).length === 0;

/** The editor would change the first of two equal keys, while the host reads the last. */
function refuseRepeatedKeys(text: string, file: string): void {
  const seen = new Set<string>();
  visit(text, {
    onObjectProperty(key, _offset, _length, line, _column, pathOf) {
      const path = [...pathOf(), key].join('.');
      if (seen.has(path) && /^(hooks|permissions)\b/.test(path)) {
        throw new GatelogError('bad-settings', `${file} has ${path} twice (line ${line + 1}).`, 'Merge the two.');
      }
      seen.add(path);
    },
  });
}

/** A settings file being edited in memory. All that is not edited keeps its bytes: order, indents, comments. */
export class SettingsDraft {
  settings: JsonObject;
  private readonly formattingOptions: FormattingOptions;

  constructor(
    public text: string,
    private readonly file: string,
    private readonly lenient: boolean,
  ) {
    this.settings = parseSettings(text, file, lenient);
    refuseRepeatedKeys(text, file);
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    this.formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent[0] === ' ' ? indent.length : 4 };
    if (text.trim() === '') this.text = '{}\n';
  }

  at(path: JSONPath): Json | undefined {
    const member = (within: Json | undefined, key: string | number): Json | undefined =>
      typeof within === 'object' && within !== null ? (within as JsonObject)[key] : undefined;
    return path.reduce<Json | undefined>(member, this.settings);
  }

  /** Without a value, removes what is at the path. */
  set(path: JSONPath, value?: Json): void {
    this.text = value === undefined ? removeMember(this.text, path) : this.textWith(path, value);
    this.settings = parseSettings(this.text, this.file, this.lenient);
    if (value === undefined) this.closeIfBlank(path.slice(0, -1));
  }

  /** Only what is new is laid out. The editor would also lay out the lines that it touches. */
  private textWith(path: JSONPath, value: Json): string {
    const [edit] = modify(this.text, path, value, {});
    if (!edit) return this.text;
    const text = applyEdits(this.text, [edit]);
    const [start, end] = [edit.offset, edit.offset + edit.content.length];
    // A first member brings the line breaks around it.
    const margin = edit.length === 0 && !edit.content.startsWith(',') ? 0 : 1;
    const layout = format(text, { offset: start - 1, length: end - start + 2 }, this.formattingOptions);
    return applyEdits(
      text,
      layout.filter(({ offset, length }) => offset + length >= start + margin && offset <= end - margin),
    );
  }

  /** The editor leaves an object that it emptied open across two lines. */
  private closeIfBlank(path: JSONPath): void {
    const root = parseTree(this.text);
    const node = root && findNodeAtLocation(root, path);
    if (!node) return;
    const inside = { offset: node.offset + 1, length: node.length - 2, content: '' };
    const isBlank = this.text.slice(inside.offset, inside.offset + inside.length).trim() === '';
    if (isBlank) this.text = applyEdits(this.text, [inside]);
  }

  append(path: string[], item: Json): void {
    for (let depth = 1; depth <= path.length; depth++) {
      const found = this.at(path.slice(0, depth));
      if (found === undefined || (depth === path.length ? Array.isArray(found) : isObject(found))) continue;
      const what = `${path.slice(0, depth).join('.')} must be ${depth === path.length ? 'a list' : 'an object'}`;
      throw new GatelogError('bad-settings', `In ${this.file}, ${what}.`, 'Correct that value, then try again.');
    }
    this.set([...path, -1], item);
  }
}
