import type { Alarm, Plan, Review } from '../../api/types.ts';
import type { Waiting } from '../../api/use-waiting.ts';
import { folderName, plain, shortId } from '../../words/format.ts';
import { originOf, subjectOf, titleOf } from '../../words/records.ts';

/** Something for a person to decide, as a list shows it. */
export interface Item {
  id: string;
  mark: string;
  title: string;
  subject: string;
  time: string;
}

export const alarmId = ({ session, hostile }: { session: { log: number }; hostile: { seq: number } }): string =>
  `alarm-${session.log}-${hostile.seq}`;

export const reviewItem = ({ id, response, status, record, opened }: Review): Item => ({
  id,
  mark: status === 'open' ? response : status,
  title: plain(record.rules?.join(', ') ?? `Review ${id}`),
  subject: subjectOf(record) || titleOf(record),
  time: opened,
});

export const planItem = ({ id, status, title, opened }: Plan): Item => ({
  id,
  mark: status,
  title: 'A plan',
  subject: plain(title ?? id),
  time: opened,
});

const alarmItem = (alarm: Alarm): Item => ({
  id: alarmId(alarm),
  mark: 'hostile',
  title: 'Injected instructions',
  subject: `from ${originOf(alarm.hostile.origin)}, in ${folderName(alarm.session.folder) ?? shortId(alarm.session.session)}`,
  time: alarm.session.updated,
});

export const itemsOf = ({ holds, plans, alarms }: Waiting): Item[] => [
  ...holds.map(reviewItem),
  ...plans.map(planItem),
  ...alarms.map(alarmItem),
];
