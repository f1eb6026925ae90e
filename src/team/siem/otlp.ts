// Records as OpenTelemetry log records, in the JSON encoding of OTLP/HTTP.
import { asObject, type JsonObject } from '../../event/json.ts';
import { parseBody } from '../../event/record.ts';
import { toBase64 } from '../../proof/primitives.ts';
import { VERSION } from '../../system/build.ts';

const SEND_MS = 10_000;
const [INFO, WARN] = [
  { severityNumber: 9, severityText: 'INFO' },
  { severityNumber: 13, severityText: 'WARN' },
];
const NOTABLE = /^(gap|device\.problem|witness\.judged|flag|ask|hold|wall|block)$/;

export interface Target {
  url: string;
  headers: Record<string, string>;
}

/** A run of one log's records. */
export interface Run {
  origin: string;
  device: string | null;
  records: {
    seq: number;
    leaf: Uint8Array;
    body: string | null;
    time: number | null;
    type: string | null;
    session: string | null;
    tool: string | null;
    decision: string | null;
  }[];
}

/** `rejected` counts the records of an accepted request that the receiver dropped. */
export type Delivery = { rejected: number } | { status: number; retryAfterMs: number };

/** 64-bit numbers travel as text. */
const attributes = (values: Record<string, string | number | null>): JsonObject[] =>
  Object.entries(values).flatMap(([key, value]) =>
    value === null || value === ''
      ? []
      : { key, value: typeof value === 'number' ? { intValue: String(value) } : { stringValue: value } },
  );

/** A device's clock can say anything, and a time beyond 64 bits would have the whole request refused. */
const nanoseconds = (time: number | null): string => (time && time < 2 ** 63 / 1e6 ? `${time}000000` : '0');

function logRecord(
  origin: string,
  { seq, leaf, body, time, type, session, tool, decision }: Run['records'][number],
): JsonObject {
  return {
    timeUnixNano: nanoseconds(time),
    observedTimeUnixNano: nanoseconds(Date.now()),
    ...(NOTABLE.test(type ?? '') || NOTABLE.test(decision ?? '') ? WARN : INFO),
    body: { stringValue: body ?? '' },
    attributes: attributes({
      'log.record.uid': `${origin}/${seq}`,
      'gatelog.seq': seq,
      'gatelog.leaf': toBase64(leaf),
      'gatelog.type': type,
      'gatelog.session': session,
      'gatelog.tool': tool,
      'gatelog.decision': decision,
    }),
  };
}

const requestOf = (workspace: string, runs: Run[]): JsonObject => ({
  resourceLogs: runs.map(({ origin, device, records }) => ({
    resource: {
      attributes: attributes({
        'service.name': 'gatelog',
        'gatelog.workspace': workspace,
        'gatelog.log': origin,
        'gatelog.device': device,
      }),
    },
    scopeLogs: [
      { scope: { name: 'gatelog', version: VERSION }, logRecords: records.map((record) => logRecord(origin, record)) },
    ],
  })),
});

/** Enough of an answer to find a partial success in it. */
async function startOf({ body }: Response): Promise<string> {
  let text = '';
  for await (const chunk of body ?? []) {
    text += Buffer.from(chunk).toString();
    if (text.length > 65_536) break;
  }
  return text;
}

/** A redirect counts as a failure: it would take the headers where no owner chose. */
export async function exportLogs(
  { url, headers }: Target,
  workspace: string,
  runs: Run[],
  signal?: AbortSignal,
): Promise<Delivery> {
  const all = new Headers(headers);
  all.set('content-type', 'application/json');
  const response = await fetch(url, {
    method: 'POST',
    headers: all,
    body: JSON.stringify(requestOf(workspace, runs)),
    redirect: 'manual',
    signal: AbortSignal.any([AbortSignal.timeout(SEND_MS), ...(signal ? [signal] : [])]),
  });
  const answer = parseBody(await startOf(response));
  // A page is a proxy's or a sign-in's, and no receipt.
  if (response.ok && !response.headers.get('content-type')?.startsWith('text/html'))
    return { rejected: Number(asObject(answer?.partialSuccess).rejectedLogRecords) || 0 };
  const after = response.headers.get('retry-after') ?? '';
  return { status: response.status, retryAfterMs: Number(after) * 1000 || Date.parse(after) - Date.now() || 0 };
}
