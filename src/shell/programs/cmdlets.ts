import { deeper } from '../frame.ts';
import type { Invocation, Program, Programs } from '../invocation.ts';
import { runPowershell } from '../powershell.ts';

/** The parameters whose values are no paths. */
const VALUED = /^-(value|encoding|filter|include|exclude|erroraction|totalcount|tail)$/i;

/** A cmdlet that does what a POSIX command does with its first `count` paths. */
function like(command: string, count?: number): Program {
  return (call) => {
    if (call.args.some((arg) => /^-whatif$/i.test(arg))) return '';
    const paths = call.args
      .filter((arg, at) => !arg.startsWith('-') && !VALUED.test(call.args[at - 1] ?? ''))
      .flatMap((arg) => arg.split(',').filter(Boolean));
    return call.run([...command.split(' '), '--', ...paths.slice(0, count)]);
  };
}

/** Pipes and brackets are not followed, so any download in the call may be what is run. */
function invokeExpression(call: Invocation): string {
  const { trace } = call.frame;
  trace.atExit.push(() => {
    const download = trace.effects.find((effect) => effect.kind === 'send');
    const from = download?.host ?? 'an expression';
    call.emit({ kind: 'evaluate', origin: download ? 'download' : 'unknown', from });
    return '';
  });
  return '';
}

/** PowerShell, and its most common cmdlets. */
export const CMDLETS: Programs = {
  'pwsh powershell': (call) => {
    const at = call.args.findIndex((arg) => /^-c(ommand)?$/i.test(arg));
    const piped = call.parse().operands.every((word) => word === '-') ? call.stdin : '';
    const script = at < 0 || call.args[at + 1] === '-' ? piped : call.args.slice(at + 1).join(' ');
    return call.runsUnseen(script) ? '' : runPowershell(script, deeper(call.frame));
  },
  'remove-item ri rd del erase': like('rm -r'),
  'get-content gc': like('cat'),
  'set-content out-file': like('tee', 1),
  'add-content': like('tee -a', 1),
  'clear-content': like('truncate'),
  'copy-item': like('cp -r'),
  'move-item rename-item': like('mv'),
  'invoke-expression iex': invokeExpression,
};
