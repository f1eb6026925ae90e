// Transcripts to import: sessions that search, read and edit Gatelog's own sources. Each writer gives their bytes.
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runClaude } from '../test/support/hosts/claude-code.ts';
import { bash } from '../test/support/hosts/script.ts';
import type { Machine } from '../test/support/machine.ts';
import { TranscriptWriter } from '../test/support/transcripts.ts';

const TOTAL_BYTES = 100e6;
const FILES_A_TURN = 3;
const SOURCES = fileURLToPath(new URL('../src', import.meta.url));
const NAMES = readdirSync(SOURCES, { recursive: true, encoding: 'utf8' }).filter((name) => /(?<!test)\.ts$/.test(name));
const [PROMPT, REPLY] = ['Find out why this fails, and fix it.', 'Fixed. The tests pass.'];

function filesOf(turn: number): { name: string; source: string }[] {
  return Array.from({ length: FILES_A_TURN }, (_, at) => {
    const name = NAMES[(turn * FILES_A_TURN + at) % NAMES.length] ?? '';
    return { name, source: readFileSync(`${SOURCES}/${name}`, 'utf8') };
  });
}

function writeAll(machine: Machine, textOf: (nth: number) => string): number {
  let bytes = 0;
  for (let nth = 0; bytes < TOTAL_BYTES; nth++) {
    const text = textOf(nth);
    machine.write(`~/.claude/projects/project/${nth}.jsonl`, text);
    bytes += Buffer.byteLength(text);
  }
  return bytes;
}

/** One session of ten turns in the real Claude Code, copied under new ids. Much of it is the host's own bookkeeping. */
export async function writeHostTranscripts(machine: Machine): Promise<number> {
  const turns = Array.from({ length: 10 }, (_, turn) => filesOf(turn));
  const script = turns.flatMap((files) => [
    ...files.flatMap(({ name, source }) => {
      const [file_path, start] = [machine.write(name, source), source.slice(0, 200)];
      const edit = { file_path, old_string: start, new_string: `// Changed.\n${start}` };
      return [bash(`grep -n export ${name}`), { name: 'Read', input: { file_path } }, { name: 'Edit', input: edit }];
    }),
    bash('git status --short'),
    REPLY,
  ]);
  const { session } = await runClaude(machine, { prompts: turns.map(() => PROMPT), script, timeoutMs: 300_000 });
  const text = machine.read(machine.session(session).transcript);
  rmSync(machine.path('~/.claude/projects'), { recursive: true });
  return writeAll(machine, () => {
    const mark = randomUUID().slice(0, 8);
    return text.replace(/"(msg_|toolu_|)[\da-f]{8}(?=[\da-f-]{24,28}")/g, `"$1${mark}`);
  });
}

/** The hardest case for each byte: every line is an event that has to be judged and sealed. */
export const writeDenseTranscripts = (machine: Machine): number =>
  writeAll(machine, (nth) => {
    const past = new TranscriptWriter(machine.project, undefined, Date.now() - 1e10 + nth * 1e7);
    for (let turn = nth * 40; turn < nth * 40 + 40; turn++) {
      past.prompt(PROMPT);
      for (const { name, source } of filesOf(turn)) {
        const [filePath, oldString, newString] = [machine.path(name), source.slice(200, 400), source.slice(200, 450)];
        const edited = { filePath, oldString, newString, originalFile: source };
        past.bash(`grep -n export ${name}`, source.match(/^export.*/gm)?.join('\n')).read(filePath, source);
        past.call('Edit', { file_path: filePath, old_string: oldString, new_string: newString }, 'Updated.', edited);
      }
      past.bash('npm test', ' Test Files  12 passed (12)\n      Tests  140 passed (140)').reply(REPLY);
    }
    return past.text;
  });
