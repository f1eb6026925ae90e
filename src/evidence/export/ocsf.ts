// Records as events of the OCSF class API Activity, with the Security Control profile for decisions.
import { asNumber, type JsonObject } from '../../event/json.ts';
import type { ShownRecord } from '../../ledger/query-records.ts';
import { VERSION } from '../../system/build.ts';
import { type Exporter, jsonLines, shownPages } from './shown.ts';

const OCSF_VERSION = '1.6.0';
const CLASS = { category_uid: 6, category_name: 'Application Activity', class_uid: 6003, class_name: 'API Activity' };

type Named = [id: number, name: string];

const ACTIVITIES = new Map<unknown, Named>([
  ['fs_read', [2, 'Read']],
  ['fs_write', [3, 'Update']],
]);
const OTHER = 99;

const SEVERITIES = ['Unknown', 'Informational', 'Low', 'Medium', 'High'];
const [ALLOWED, DENIED, UNKNOWN]: [Named, Named, Named] = [
  [1, 'Allowed'],
  [2, 'Denied'],
  [0, 'Unknown'],
];

const CONTROLS = new Map<unknown, [action: Named, disposition: Named, severity: number]>([
  ['pass', [ALLOWED, [1, 'Allowed'], 1]],
  ['approved', [ALLOWED, [8, 'Approved'], 2]],
  ['watch', [ALLOWED, [17, 'Logged'], 2]],
  ['flag', [ALLOWED, [19, 'Alert'], 3]],
  ['ask', [UNKNOWN, [14, 'Delayed'], 3]],
  ['hold', [DENIED, [2, 'Blocked'], 3]],
  ['block', [DENIED, [2, 'Blocked'], 3]],
  ['wall', [DENIED, [2, 'Blocked'], 4]],
]);

/** OCSF pairs each enumerated `NAME_id` with a caption in `NAME`. */
const pair = (name: string, [id, caption]: Named): JsonObject => ({ [`${name}_id`]: id, [name]: caption });

function statusOf({ type, outcome }: ShownRecord): JsonObject {
  if (!/^tool\.(completed|failed|denied)$/.test(type)) return {};
  const status: Named = outcome === 'completed' ? [1, 'Success'] : outcome === 'background' ? UNKNOWN : [2, 'Failure'];
  return { ...pair('status', status), status_detail: outcome };
}

export function ocsfEvent(record: ShownRecord, origin: string): JsonObject {
  const { seq, time, type, host, actor, session, call, tool, durationMs, policy, ...unmapped } = record;
  const [activity, activityName] = ACTIVITIES.get(record.class) ?? [OTHER, type];
  const [action, disposition, severity = type === 'gap' ? 3 : 1] = CONTROLS.get(record.decision) ?? [];
  return {
    ...CLASS,
    activity_id: activity,
    activity_name: activityName,
    type_uid: CLASS.class_uid * 100 + activity,
    time: Date.parse(time),
    duration: asNumber(durationMs) === undefined ? undefined : Math.round(Number(durationMs)),
    message: [type, tool, record.decision].filter(Boolean).join(' '),
    ...pair('severity', [severity, SEVERITIES[severity] ?? '']),
    ...statusOf(record),
    ...(action && disposition && { ...pair('action', action), ...pair('disposition', disposition) }),
    policy: policy === undefined ? undefined : { uid: policy },
    actor: { user: { uid: actor }, session: session === undefined ? undefined : { uid: session } },
    api: { operation: tool ?? type, request: call === undefined ? undefined : { uid: call } },
    src_endpoint: { svc_name: host },
    metadata: {
      version: OCSF_VERSION,
      product: { name: 'Gatelog', vendor_name: 'Gatelog', version: VERSION },
      profiles: ['security_control'],
      uid: `${origin}/${seq}`,
      log_name: origin,
      sequence: seq,
      event_code: type,
      original_time: time,
      correlation_uid: session,
    },
    unmapped,
  };
}

export const ocsf: Exporter = async function* (source, chosen, extras) {
  for await (const page of shownPages(source, chosen, extras)) {
    yield jsonLines(page.map((record) => ocsfEvent(record, source.checkpoint.origin)));
  }
};
