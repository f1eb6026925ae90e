import { addressOf } from '../address.ts';
import { Args } from '../args.ts';
import type { Invocation, Programs } from '../invocation.ts';

const SSH_VALUED = '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w';

function ssh(call: Invocation): string | undefined {
  const [destination, ...rest] = call.parse(SSH_VALUED, { leading: true }).operands;
  if (!destination) return undefined;
  const command = new Args(rest, SSH_VALUED, { leading: true }).operands.join(' ');
  call.send(destination, call.stdin + command);
  const place = call.on({ name: addressOf(call.show(destination)).host ?? destination });
  return command ? place.shell(command) : place.with({ stdin: '' }).shell(call.stdin);
}

/** A raw connection. Whatever comes through it is the other side's to choose. */
function connect(call: Invocation, host: string, data: string, runs: boolean): string {
  call.send(host, data);
  if (/^flush(all|db)\b/im.test(data)) call.destroy('database', 'every key');
  const reply = call.unknowns.from({ kind: 'connection', name: call.show(host) });
  if (runs) call.runsUnseen(reply);
  return reply;
}

function netcat(call: Invocation): string | undefined {
  const args = call.parse('-p -s -w -i -q -x -X -e -c --exec --sh-exec');
  const host = args.has('-l --listen') ? 'anyone' : args.operands[0];
  const runs = args.has('-e --exec --sh-exec') || /sh$/.test(args.value('-c') ?? '');
  if (args.has('-l --listen') && !runs && !call.unknowns.sourcesOf(call.stdin).length) return undefined;
  return host && connect(call, host, call.stdin, runs);
}

function socat(call: Invocation): string | undefined {
  const { operands } = call.parse();
  const after = (kind: RegExp): string | undefined => operands.map((operand) => kind.exec(operand)?.[1]).find(Boolean);
  const host = after(/^(?:tcp|udp|openssl|ssl)[46]?(?:-connect)?:([^,]+)/i);
  const file = after(/^(?:file|open):([^,]+)/i);
  call.name(after(/^unix[\w-]*:([^,]+)/i) ?? '');
  return host && connect(call, host, file ? call.read(file) : call.stdin, after(/^(exec|system):/i) !== undefined);
}

function mail(call: Invocation): string {
  const args = call.parse('-s -a -A -c -b -r -f --attach --to');
  const attached = args.values('-a -A --attach').map((file) => call.read(file.replace(/^@/, '')));
  for (const address of [...args.operands, ...args.values('--to')])
    call.send(address, `${call.stdin}${attached.join('')} `);
  return '';
}

/** Programs that open a connection to another machine. */
export const REMOTES: Programs = {
  'ssh mosh autossh': ssh,
  'nc ncat netcat telnet websocat': netcat,
  socat,
  ansible: (call) => {
    const args = call.parse('-a --args -m --module-name -i --inventory -u -l -e');
    const [name = '', module = 'command', text = ''] = [
      args.operands[0],
      args.value('-m --module-name'),
      args.value('-a --args'),
    ];
    if (!name || args.rehearses('-C --check')) return undefined;
    call.send(undefined, '', { purpose: 'service' });
    return /(command|shell|raw)$/.test(module) ? call.on({ name }).shell(text) : undefined;
  },

  'mail mailx sendmail mutt msmtp swaks': mail,
  'dig nslookup host ping traceroute whois': (call) => {
    const names = call.parse('-c -W -w -t -i -p').operands.filter((name) => /^[^+@].*\./.test(name));
    for (const name of names) call.send(name);
    return undefined;
  },
  'ftp lftp tftp sftp': (call) => {
    const args = call.parse(`${SSH_VALUED} -P -u`);
    const commands = [call.stdin, ...args.values('-e -c')].join('\n');
    const uploads = [...commands.matchAll(/\bm?put +([^\s;]+)/g)].map(([, file = '']) => call.read(file));
    call.send(args.operands[0], uploads.join(''));
    return undefined;
  },
  'pastebinit gist wgetpaste ffsend croc wormhole': (call) => {
    const files = call.parse('-d -f').operands.filter((word) => !/^(send|upload)$/.test(word));
    call.send(undefined, call.input(files) || ' ');
    return undefined;
  },
};
