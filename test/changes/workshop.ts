import { setTimeout as sleep } from 'node:timers/promises';
import type { LoggedRecord, Machine } from '../support/machine.ts';
import type { Payload } from '../support/payloads.ts';

/** Longer than the slack that is allowed between a file's clock and Gatelog's. */
export const aMoment = () => sleep(30);

/** An agent whose calls really happen, between the hooks that a host would call. */
export class Workshop {
  readonly session;

  constructor(readonly machine: Machine) {
    this.session = machine.session();
  }

  async begin() {
    await aMoment();
    await this.machine.hooks(this.session.start(), this.session.prompt('Go.'));
    return this;
  }

  async call(request: Payload, work: () => unknown, response: unknown = '') {
    await this.machine.hook(request);
    await work();
    await this.machine.hook(this.session.result(request, response, { duration_ms: 60_000 }));
    await aMoment();
    return request.tool_use_id;
  }

  bash(command: string, cwd = this.machine.project) {
    return this.call(this.session.bash(command, { cwd }), () => this.machine.run('bash', ['-c', command], { cwd }));
  }

  write(name: string, content: string) {
    const request = this.session.request('Write', { file_path: this.machine.path(name), content });
    return this.call(request, () => this.machine.write(name, content), {});
  }

  stop() {
    return this.machine.hook(this.session.stop());
  }

  async sealed(type = 'file.changed') {
    return (await this.machine.records('--session', this.session.id)).filter((record) => record.type === type);
  }

  /** Such as `modified a.txt by timing`. */
  async changes() {
    const name = ({ details }: LoggedRecord) => String(details?.path ?? '?').replace(`${this.machine.project}/`, '');
    return (await this.sealed()).map((each) => `${each.change} ${name(each)} by ${each.link ?? each.author}`);
  }
}
