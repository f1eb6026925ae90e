// AWS CloudTrail's log files.
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { ANY_AWS, AWS_READ, awsAct } from '../../event/acts.ts';
import { codeOf, GatelogError } from '../../event/error.ts';
import { asList, asObject, asText, type JsonObject } from '../../event/json.ts';
import { parseBody } from '../../event/record.ts';
import type { Sighting } from './sighting.ts';

const MAX_UNPACKED_MB = 64;
const HOW = 'Send one log file as CloudTrail wrote it.';

/** The command line's names for the services that CloudTrail calls otherwise. */
const CLI_NAMES = new Map(
  Object.entries({
    monitoring: ['cloudwatch'],
    elasticloadbalancing: ['elb', 'elbv2'],
    elasticfilesystem: ['efs'],
    elasticmapreduce: ['emr'],
    states: ['stepfunctions'],
    config: ['configservice'],
    apigateway: ['apigatewayv2'],
    s3: ['s3control'],
  }),
);

async function unpacked(bytes: Uint8Array): Promise<Uint8Array> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  return promisify(gunzip)(bytes, { maxOutputLength: MAX_UNPACKED_MB * 1024 * 1024 }).catch((error) => {
    const why = codeOf(error) === 'ERR_BUFFER_TOO_LARGE' ? `unpacks to more than ${MAX_UNPACKED_MB} MB` : 'is damaged';
    throw new GatelogError('bad-input', `The gzip file ${why}.`, HOW);
  });
}

/** Not a read, a refusal, a sign-in, or what AWS did by itself. */
function isChange({ eventType = 'AwsApiCall', eventName, readOnly, errorCode, userIdentity }: JsonObject): boolean {
  const { type, invokedBy } = asObject(userIdentity);
  if (eventType !== 'AwsApiCall' || errorCode || invokedBy || type === 'AWSService') return false;
  return readOnly === undefined ? !AWS_READ.test(asText(eventName) ?? '') : String(readOnly) === 'false';
}

function actsOf(service: string, operation: string, userAgent: string): string[] {
  // A command such as `aws s3 rm` makes calls of other names, and says in them which it is.
  const [, command, verb] = /\b(?:md\/command#|command\/)([\w-]{1,40})\.([\w-]{1,80})/.exec(userAgent) ?? [];
  const named = [service, ...(CLI_NAMES.get(service) ?? [])].map((each) => awsAct(each, operation));
  return command && verb ? [awsAct(command, verb), ...named] : [...named, ANY_AWS];
}

function sightingOf(record: JsonObject, at: number): Sighting[] {
  const [event, source, name] = [record.eventID, record.eventSource, record.eventName].map(asText);
  const time = Date.parse(asText(record.eventTime) ?? '');
  if (!event || !source || !name || !(time >= 0))
    throw new GatelogError(
      'bad-input',
      `Record ${at + 1} lacks its eventID, eventTime, eventSource or eventName.`,
      HOW,
    );
  if (!isChange(record)) return [];
  // Lambda and CloudFront add their API's date to the name.
  const [service = '', operation] = [
    source.split('.')[0],
    name.slice(0, 200).replace(/20\d\d_?\d\d_?\d\d(v\d+)?$/, ''),
  ];
  const { arn, userName, principalId } = asObject(record.userIdentity);
  // An assumed role's session is named for the person, and ends its ARN.
  const actor = asText(userName) ?? asText(arn)?.split('/').at(-1) ?? asText(principalId) ?? '';
  const place = [record.recipientAccountId, record.awsRegion].flatMap((part) => asText(part) ?? []).join(' ');
  const target = asText(asObject(asList(record.resources)[0]).ARN) ?? place;
  const acts = actsOf(service.slice(0, 60), operation, asText(record.userAgent) ?? '');
  return [{ event, digest: event, time, what: `${service} ${operation}`, actor, email: actor, target, acts }];
}

/** The changes in a file, plain or gzipped. */
export async function cloudTrailSightings(bytes: Uint8Array): Promise<Sighting[]> {
  const records = parseBody(new TextDecoder().decode(await unpacked(bytes)))?.Records;
  if (Array.isArray(records)) return records.map(asObject).flatMap(sightingOf);
  throw new GatelogError('bad-input', 'This is no CloudTrail log file: it is not JSON with "Records".', HOW);
}
