import type { ReactNode } from 'react';
import { asNumber, asText } from '../../../src/event/json.ts';
import type { ApiRecord } from '../api/types.ts';
import { Code } from '../ui/code.tsx';
import { type Fact, lines } from '../ui/facts.tsx';
import { Notice } from '../ui/notice.tsx';
import { amount } from '../words/format.ts';
import { listIn } from '../words/records.ts';

const EFFECTS = {
  programs: 'Runs',
  wrappers: 'Through',
  reads: 'Reads',
  writes: 'Writes',
  deletes: 'Deletes',
  hosts: 'Reaches',
};

/** The details that `effectFacts` and `Command` show. */
export const SHOWN_DETAILS = [...Object.keys(EFFECTS), 'cwd', 'command', 'commandLength', 'omitted'];

export function effectFacts({ details = {} }: ApiRecord): Fact[] {
  return [
    ...Object.entries(EFFECTS).map(([name, label]): Fact => [label, lines(listIn(details[name]))]),
    ['And', details.omitted !== undefined && `${Number(details.omitted)} more that were not kept`],
    ['Folder', lines(listIn([details.cwd ?? []].flat()))],
  ];
}

export function Command({ record: { details = {} } }: { record: ApiRecord }): ReactNode {
  const [command, length] = [asText(details.command), asNumber(details.commandLength)];
  return (
    <>
      {command !== undefined && <Code text={command} />}
      {length && <Notice tone="warn">This is only the start of a command of {amount(length)} characters.</Notice>}
    </>
  );
}
