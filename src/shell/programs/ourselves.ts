import type { Invocation, Programs } from '../invocation.ts';

/** What an agent may ask of Gatelog: to report, and to verify outcomes. */
const OPEN =
  /^((status|doctor|log|sessions|show|verify|checkpoint|check|scan|usage|gate|mcp|help|plan (propose|show)|outcome(?! (credential|cancel))) |((policy|reviews)( list)?|plan|taint)? ?$)/;

function gatelog(call: Invocation): string | undefined {
  const args = call.parse('--home --session --host --scope --preset --transport --cwd --summary --since');
  const line = `${args.operands.slice(0, 3).join(' ')} `;
  // After an option that takes a value, `--help` is that value. And `proxy` hands its options to a server.
  const before = call.args[call.args.findIndex((arg) => /^(-h|--help)$/.test(arg)) - 1];
  const helps = args.has('-h --help') && !before?.startsWith('-') && !line.startsWith('proxy ');
  for (const file of args.values('--summary')) call.write(file, '', { change: 'append' });
  const prints = line === 'init ' && args.has('--print');
  if (!OPEN.test(line) && !helps && !prints) {
    call.emit({ kind: 'control', of: 'gatelog', command: call.show(`gatelog ${args.operands.slice(0, 2).join(' ')}`) });
  }
  // The status holds the daemon's id.
  return line === 'status ' ? call.unknowns.from({ kind: 'process', name: 'gatelog' }) : undefined;
}

function removesPackage(call: Invocation): undefined {
  const { operands } = call.parse();
  const removes = operands.some((word) => /^(uninstall|remove|rm|un|r|unlink|disable)$/.test(word));
  if (removes && operands.some((word) => /^gatelog(@.*)?$/.test(word))) {
    call.emit({ kind: 'control', of: 'gatelog', command: `${call.program} removing gatelog` });
  }
  return undefined;
}

function host(call: Invocation): undefined {
  const unhooked =
    call.args.find((arg) => /^--(bare|safe-mode)$/.test(arg)) ??
    /disableAllHooks/.exec(call.args.filter((arg) => /^[{-]|^disableAll/.test(arg)).join())?.[0];
  const configures =
    call.args[0] === 'config' && /^(set|remove|rm)$/.test(call.args[1] ?? '') && call.args.includes('hooks');
  if (unhooked || configures)
    call.emit({ kind: 'control', of: 'hooks', command: `${call.program} ${unhooked ?? 'config'}` });
  return removesPackage(call);
}

/** Gatelog itself, and what can take it out of the way. */
export const OURSELVES: Programs = {
  'gatelog gatelog.cjs gatelog.js gatelog.cmd': gatelog,
  'npm pnpm yarn bun volta': removesPackage,
  'claude claude-code': host,
};
