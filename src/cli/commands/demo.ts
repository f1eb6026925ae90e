import type { Command } from 'commander';
import { readConnections } from '../../hosts/connections.ts';
import { DEFAULT_HOST } from '../../hosts/registry.ts';
import { agrees, onTerminal } from '../ask.ts';
import { playSession, playTampering } from '../demo/play.ts';
import { DEMO_POLICY } from '../demo/script.ts';
import { Stage } from '../demo/stage.ts';
import { tourConsole } from '../demo/tour.ts';
import { homeOf } from '../options.ts';
import { print } from '../output.ts';
import { init } from './init.ts';

export function define(command: Command): void {
  command
    .description('play a scripted session in a throwaway home, and show what is stopped, sealed and verified')
    .option('--console', 'fill a throwaway home with sessions instead, and serve its console until Ctrl-C')
    .action(async (options: { console?: boolean }) => {
      if (options.console) return tourConsole();
      const stage = new Stage();
      try {
        await stage.open(DEMO_POLICY);
        await playSession(stage);
        await playTampering(stage);
      } finally {
        await stage.close();
      }
      const home = homeOf(command);
      print('', 'The throwaway home is gone, and nothing of yours was touched.');
      if (!onTerminal()) print('To see such sessions in the web app, run `gatelog demo --console`.');
      else if (await agrees('See such sessions in the web app?', false, false)) await tourConsole();
      if (readConnections(home).length > 0) return;
      if (!onTerminal()) print(`To guard your own ${DEFAULT_HOST.title}, run \`gatelog init\`.`);
      else if (await agrees(`Connect your own ${DEFAULT_HOST.title}? You will see the changes first.`, false, false))
        await init(home, {});
    });
}
