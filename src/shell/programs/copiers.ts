import { hostOfCopy } from '../address.ts';
import type { Invocation, Programs } from '../invocation.ts';
import { landing } from './files.ts';

const RSYNC_VALUED =
  '-e -f --rsh --exclude --include --filter --exclude-from --include-from --files-from --port --chmod --chown --rsync-path';
const STORAGE_VALUED =
  '--profile --region --endpoint-url --exclude --include --acl --project --content-type --cache-control --storage-class -x -h';

/** Copies between this machine and others, in either direction. The last operand is the target. */
function copy(call: Invocation, operands: string[], recursive: boolean): string {
  const target = operands.at(-1) ?? '';
  const sources = operands.slice(0, -1);
  const to = hostOfCopy(target);
  const printed = sources.map((source) => {
    const from = hostOfCopy(source);
    const into =
      recursive && source.endsWith('/')
        ? target
        : landing(call, source.replace(/^[^/]*:/, ''), target, sources.length > 1);
    const copiedTo = to || target === '-' ? undefined : call.show(call.locate(into).path);
    const content = from ? call.send(from) : call.read(source, { recursive, copiedTo });
    if (to) call.send(to, content || ' ');
    else if (target === '-') return content;
    else call.write(into, content, { change: call.isFolder(into) ? 'create' : 'replace' });
    return '';
  });
  return printed.join('');
}

function rsync(call: Invocation): string {
  const args = call.parse(RSYNC_VALUED);
  if (args.rehearses('-n --list-only') || args.operands.length < 2) return '';
  const [sources, target = ''] = [args.operands.slice(0, -1), args.operands.at(-1)];
  if (args.options.some(([name]) => name.startsWith('--del'))) {
    const host = hostOfCopy(target);
    const folder = host ? target.replace(/^[^:]*:/, '').replace(/^~\/?/, '') || '.' : target;
    // A mirror to a server is how sites are deployed, so there only a mirror onto a whole tree counts.
    const place = host ? call.on({ name: host }) : call;
    const mirrored = sources.map((source) =>
      /\/\.?$|^\.$/.test(source) ? `${folder}/*` : landing(place, source, folder, true),
    );
    for (const path of host && !/^(\.|\/[^/]*\/?)$/.test(folder) ? [] : mirrored)
      place.delete(path, { recursive: true });
  }
  if (args.has('--remove-source-files')) for (const source of sources) call.delete(source, { recursive: true });
  return copy(call, args.operands, args.has('-a -r --archive --recursive'));
}

function storage(call: Invocation): string | undefined {
  const args = call.parse(`${STORAGE_VALUED} -f --file --body --source`, { whole: true });
  if (args.rehearses('-n')) return undefined;
  const verb = args.operands.slice(0, 3).findIndex((word) => /^(cp|mv|sync|rsync|copy|copyto|move)$/.test(word));
  if (verb >= 0) return copy(call, args.operands.slice(verb + 1), true);
  const uploads = args.operands.some((word) => /^(upload|upload-batch|put-object|put)$/.test(word));
  for (const file of uploads ? args.values('-f --file --body --source') : [])
    call.send(undefined, call.read(file, { recursive: true }));
  return undefined;
}

/** Programs that copy files between machines. */
export const COPIERS: Programs = {
  scp: (call) => {
    const args = call.parse('-c -F -i -J -l -o -P -S');
    return copy(call, args.operands, args.has('-r'));
  },
  rsync,
  'aws gsutil gcloud az azcopy rclone s3cmd s5cmd': storage,
};
