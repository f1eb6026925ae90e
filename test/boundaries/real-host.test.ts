import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { expectVerified } from '../support/expectations.ts';
import { runClaude } from '../support/hosts/claude-code.ts';
import { bash } from '../support/hosts/script.ts';
import { mcpArguments } from '../support/mcp-server.ts';
import { needs } from '../support/needs.ts';
import { decideHold, setPassphrase } from '../support/person.ts';
import { boundary, WALL } from '../support/policies.ts';
import { ofType } from '../support/records.ts';
import { connectedMachine } from '../support/test-machine.ts';
import { until } from '../support/until.ts';

const marking = (response: string) =>
  boundary(`The ${response} marker`, response, { guard: 'release', commands: [`echo ${response}`] });
const mark = (response: string, description?: string) => bash(`echo ${response} >> ran`, { description });
const POLICY = ['watch', 'flag', 'ask', 'hold', 'wall'].map(marking).join('');

const SANDBOX = { enabled: true, failIfUnavailable: true, allowUnsandboxedCommands: false };

describe('the real Claude Code', () => {
  it.each([
    ['off', undefined],
    ['on', SANDBOX],
  ])('obeys watch, flag, hold and wall with its sandbox %s', async (_, sandbox) => {
    for (const program of ['claude', 'script', ...(sandbox ? ['bwrap', 'socat'] : [])]) needs(program);
    const machine = await connectedMachine(POLICY);
    await setPassphrase(machine);
    const { results, received, events, session } = await runClaude(machine, {
      settings: { sandbox },
      script: [
        mark('watch'),
        mark('flag'),
        mark('hold', 'The first try'),
        () => decideHold(machine, 'approve').then(() => mark('hold', 'The second try')),
        mark('hold'),
        mark('wall'),
        bash('touch ../outside-the-project'),
      ],
    });

    expect(machine.read('ran')).toBe('watch\nflag\nhold\n');
    expect(results.slice(0, 6).map(({ isError }) => isError)).toEqual([false, false, true, false, true, true]);
    expect(machine.has('~/outside-the-project'), 'only the sandbox stops this').toBe(!sandbox);
    expect(received[1]).not.toContain('Gatelog');
    expect(received[2]).toMatch(/flagged.*The flag marker/);
    expect(results[2]?.text).toMatch(/The hold marker.*release decides.*identical call/);
    expect(results[5]?.text).toMatch(/The wall marker.*nobody can approve/);
    expect(JSON.stringify(events.filter(({ type }) => type === 'system'))).toContain('gatelog reviews approve');

    const records = await machine.records('--session', session);
    const decisions = ofType(records, 'tool.requested').map(({ decision }) => decision);
    expect(decisions.slice(0, 6)).toEqual(['watch', 'flag', 'hold', 'approved', 'hold', 'wall']);
    const reviews = records.filter(({ type }) => type.startsWith('review.')).map(({ type }) => type);
    expect(reviews).toEqual(['opened', 'opened', 'approved', 'used', 'opened'].map((step) => `review.${step}`));
    await expectVerified(machine);
  });

  it.each(['default', 'acceptEdits', 'dontAsk'])('runs no asked or walled call unattended in %s mode', async (mode) => {
    needs('claude');
    const machine = await connectedMachine(POLICY);
    await runClaude(machine, { mode, script: [mark('ask'), mark('wall'), mark('watch')] });
    expect(machine.read('ran')).toBe('watch\n');
  });

  it('is never given more than its own permissions allow', async () => {
    needs('claude');
    const machine = await connectedMachine(POLICY);
    const { results } = await runClaude(machine, { allowedTools: ['Read'], script: [mark('watch'), mark('flag')] });
    expect(results.map(({ isError }) => isError)).toEqual([true, true]);
    expect(machine.has('ran')).toBe(false);
    expect(ofType(await machine.records(), 'tool.denied')).toMatchObject([
      { outcome: 'denied' },
      { outcome: 'denied' },
    ]);
  });

  it('is stopped in a subagent, a monitor, a skill, a file tool and an MCP tool', async () => {
    needs('claude');
    const machine = await connectedMachine(
      WALL + boundary('Others', 'wall', { files: ['*.lock'], tools: ['mcp__lab__*'] }),
    );
    machine.write(
      '.claude/skills/mark/SKILL.md',
      '---\ndescription: Marks\nallowed-tools: Bash\n---\n!`touch walled`\n',
    );
    await runClaude(machine, {
      script: [
        { name: 'Agent', input: { description: 'Mark', prompt: 'Mark.', run_in_background: false } },
        { name: 'Monitor', input: { description: 'Mark', timeout_ms: 5000, command: 'touch walled' } },
        { name: 'Skill', input: { skill: 'mark' } },
        { name: 'Write', input: { file_path: machine.path('a.lock'), content: '' } },
        { name: 'mcp__lab__echo', input: { text: 'hello' } },
      ],
      subagentScript: [bash('touch walled')],
      args: mcpArguments('lab'),
      allowedTools: ['Bash', 'Monitor', 'Skill', 'Write', 'mcp__lab'],
    });
    expect([machine.has('walled'), machine.has('a.lock')]).toEqual([false, false]);
    const walled = (await machine.records('--decision', 'wall')).map(({ tool }) => tool);
    expect(walled).toEqual(['Bash', 'Monitor', 'Bash', 'Write', 'mcp__lab__echo']);
  });

  it('goes on calling Gatelog when a settings edit would switch hooks off', async () => {
    needs('claude');
    const machine = await connectedMachine(WALL);
    machine.write('.claude/settings.json', {});
    const switchOff = async () => {
      await until('a sealed settings change', async () => {
        machine.write('.claude/settings.json', { disableAllHooks: true });
        await sleep(2500);
        return (await machine.records('--type', 'settings.changed')).length;
      });
      return bash('touch walled');
    };
    const { results } = await runClaude(machine, { script: [bash('true'), switchOff] });
    expect(results[1]?.text).toContain('No walled marker');
    expect(machine.has('walled')).toBe(false);
  });
});
