import { createReadStream } from 'node:fs';
import { text as readAll } from 'node:stream/consumers';
import type { Command } from 'commander';
import { codeOf, GatelogError } from '../../event/error.ts';
import { clip, count, plain } from '../../event/words.ts';
import { isOn } from '../../flow/rules.ts';
import { type Explained, explainFindings } from '../../scan/explain.ts';
import { policiesHere } from '../../session/here.ts';
import { homeOf, jsonOption } from '../options.ts';
import { jsonLine, printAll, styled } from '../output.ts';
import { EXIT } from '../report-error.ts';

const MAX_BYTES = 32 * 1024 * 1024;

async function textOf(file: string): Promise<string> {
  const stream =
    file === '-' ? createReadStream('', { fd: 0, end: MAX_BYTES }) : createReadStream(file, { end: MAX_BYTES });
  const text = await readAll(stream).catch((cause: unknown) => {
    const hint = 'Give the path of a text file, or - for standard input.';
    throw new GatelogError('bad-input', `${file} cannot be read (${codeOf(cause)}).`, hint, { cause });
  });
  if (stream.bytesRead > MAX_BYTES) throw new GatelogError('bad-input', `${file} is over 32 MB.`, 'Scan it in parts.');
  if (text.includes('\0')) throw new GatelogError('bad-input', `${file} is not UTF-8 text.`, 'Save it as UTF-8.');
  return text;
}

function describe(file: string, { line, column, rule, reason, excerpt }: Explained): string[] {
  const heading = `${plain(file)}:${line}:${column}  ${styled('bold', rule)}  ${reason}`;
  return excerpt === undefined ? [heading] : [heading, styled('dim', `    ${clip(plain(excerpt), 200)}`)];
}

export function define(command: Command): void {
  command
    .description('explain the injected instructions and the secrets in a file; nothing is recorded')
    .argument('<file>', 'a text file, or - for standard input')
    .addOption(jsonOption())
    .action(async (file: string, { json }: { json?: boolean }) => {
      const [text, { policy }] = await Promise.all([textOf(file), policiesHere(homeOf(command))]);
      const findings = explainFindings(text).filter(({ rule }) => isOn(policy, rule));
      const summary = findings.length ? `${count(findings.length, 'finding')}.` : 'Nothing found.';
      if (findings.length) process.exitCode = EXIT.no;
      await printAll(json ? findings.map(jsonLine) : [...findings.flatMap((each) => describe(file, each)), summary]);
    });
}
