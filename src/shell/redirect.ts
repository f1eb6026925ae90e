import { Access } from './access.ts';
import type { Frame } from './frame.ts';
import type { Redirection } from './syntax.ts';
import { expandHeredoc, expandText, expandWord } from './words.ts';

const SOCKET = /^\/dev\/(?:tcp|udp)\/([^/]+)/;

interface Output {
  target: string;
  append: boolean;
  /** Whether standard output goes there. */
  main: boolean;
}

function inputOf(redirect: Redirection, frame: Frame): string | undefined {
  if (redirect.type === 'HereString') return `${redirect.target ? expandText(redirect.target, frame) : ''}\n`;
  if (redirect.type !== 'HereDoc') return undefined;
  const { parts, text } = redirect.body;
  if (parts) return expandHeredoc(parts, frame);
  return frame.trace.charge(redirect.delimiter?.quoted ? text : text.replace(/\\([$`\\])/g, '$1'));
}

function deliver({ target, append, main }: Output, printed: string, access: Access): void {
  const content = main ? printed : access.frame.trace.unknowns.plain;
  const host = SOCKET.exec(target)?.[1];
  if (host) access.send(host, main ? printed.trim() : '');
  else if (append) access.write(target, content, { change: 'append', redirected: true });
  else access.write(target, content, { change: content.trim() ? 'replace' : 'erase', redirected: true });
}

/** Runs `body` under its redirections, and gives what still reaches standard output. */
export function redirected(redirects: readonly Redirection[], frame: Frame, body: (frame: Frame) => string): string {
  if (!redirects.length) return body(frame);
  const { trace } = frame;
  const inputs: string[] = [];
  const outputs: Output[] = [];
  let { stdin } = frame;
  for (const redirect of redirects) {
    const descriptor = redirect.descriptor?.type === 'FileDescriptor' ? redirect.descriptor.value : undefined;
    stdin = inputOf(redirect, frame) ?? stdin;
    if (redirect.type !== 'Redirect' || !redirect.target) continue;
    const { operator } = redirect;
    const main = (descriptor ?? 1) === 1 && !operator.startsWith('<');
    for (const target of expandWord(redirect.target, frame)) {
      const host = SOCKET.exec(target)?.[1];
      if (host) stdin ||= trace.unknowns.from({ kind: 'connection', name: trace.unknowns.show(host) });
      if (operator.endsWith('&') && /^(\d+-?|-)$/.test(target)) {
        if (main && target === '2') outputs.push({ target: '/dev/stderr', append: true, main });
      } else if (operator === '<' && !host) inputs.push(target);
      else outputs.push({ target, append: /^(&?>>|<>)$/.test(operator), main });
    }
  }
  const first = trace.statements.length;
  const access = new Access(frame, first);
  const before = trace.effects.length;
  for (const input of inputs) stdin = access.read(input);
  const printed = body({ ...frame, stdin });
  for (const output of outputs) deliver(output, printed, access);
  // Redirections with no command belong to no statement.
  if (trace.statements.length === first) for (const effect of trace.effects.slice(before)) effect.statement = undefined;
  return outputs.some(({ main }) => main) ? '' : printed;
}
