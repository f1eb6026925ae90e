import { clip, plain } from '../event/words.ts';
import type { Operation, OperationStatus } from '../outcomes/operations/find.ts';
import type { Verified } from '../outcomes/operations/service.ts';
import { localTime, type Style, shortSession, styled, table } from './output.ts';

const STYLES: Partial<Record<OperationStatus, Style>> = {
  verified: 'green',
  contradicted: 'red',
  unsupported: 'red',
  cancelled: 'dim',
};

const statusOf = ({ status }: Operation): string => styled(STYLES[status] ?? 'yellow', plain(status));

const parametersOf = ({ parameters = {}, missing = [] }: Operation): string =>
  plain(
    clip(
      [
        ...Object.entries(parameters).map(([name, value]) => `${name}=${value}`),
        ...missing.map((name) => `${name}=?`),
      ].join(' '),
      100,
    ),
  );

export const operationTable = (operations: Operation[]): string[] =>
  table(
    ['OPERATION', 'BEGUN', 'CONTRACT', 'STATUS', 'RECEIPT', 'SESSION', 'PARAMETERS'],
    operations.map((each) => [
      each.id,
      localTime(each.opened),
      plain(each.contract),
      statusOf(each),
      String(each.receipt ?? ''),
      shortSession(each.session ?? ''),
      parametersOf(each),
    ]),
  );

export function verdictLines(operation: Verified): string[] {
  const { id, contract, status, basis, finding, seen, receipt, due } = operation;
  const lines = [
    finding && plain(`${finding}${seen ? ` Found: ${seen}` : ''}`),
    status === 'pending' && due && `The deadline is ${localTime(due)}. Verify again later.`,
    receipt !== undefined && `The receipt is record ${receipt}.`,
  ];
  return [
    `${id} (${plain(contract)}) is ${statusOf(operation)}${basis ? `, ${basis}` : ''}.`,
    ...lines.flatMap((line) => (line ? `  ${line}` : [])),
  ];
}
