import type { Command } from 'commander';
import { servesHttp } from '../../daemon/control.ts';
import { readEndpoint } from '../../hosts/endpoint.ts';
import type { Finding } from '../../hosts/host.ts';
import { checkEvidence } from '../../install/check-evidence.ts';
import { checkHome } from '../../install/check-home.ts';
import { checkHosts } from '../../install/check-hosts.ts';
import { ifPossible } from '../../system/attempt.ts';
import { checkTeam } from '../../team/device/check-team.ts';
import { homeOf, jsonOption } from '../options.ts';
import { printJson } from '../output.ts';
import { EXIT } from '../report-error.ts';
import { showFindings } from '../show-findings.ts';

export function define(command: Command): void {
  command
    .description('send a probe through the installed hook, and find what switches Gatelog off')
    .addOption(jsonOption())
    .action(async ({ json }: { json?: boolean }) => {
      const home = homeOf(command);
      // A session's first hook would start the daemon that http hooks need.
      const endpoint = ifPossible(() => readEndpoint(home));
      if (endpoint) await servesHttp(home, endpoint);
      const findings: Finding[] = [];
      for (const check of [checkHome, checkHosts, checkEvidence, checkTeam]) findings.push(...(await check(home)));
      const ok = findings.every(({ level }) => level !== 'fault');
      if (json) printJson({ ok, findings });
      else showFindings(findings);
      if (!ok) process.exitCode = EXIT.no;
    });
}
