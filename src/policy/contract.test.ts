import { expect, it } from 'vitest';
import { parsePolicy } from './parse.ts';

const parse = (readBack: string) =>
  parsePolicy(`[[contract]]\nname = "c"\nparams = ["v"]\n${readBack}\n`, 'policy.toml');

it.each([
  ['server = true\ncommand.run = ["true"]', /server reads back only/],
  ['server = true\nfile.path = "a"', /server reads back only/],
  ['server = true\ngit.ref = "a"', /server reads back only/],
  ['server = true\nsqlite = { path = "a", query = "SELECT 1" }', /server reads back only/],
  ['server = true\nhttp = { url = "http://service.invalid/", credential = "a" }', /by https/],
  ['server = true\npostgres = { url = "postgres://u@db.invalid/a", query = "SELECT 1" }', /needs a host name/],
  [
    'server = true\npostgres = { url = "postgres://u@%2Fa/a", query = "SELECT 1", credential = "a" }',
    /needs a host name/,
  ],
  ['', /exactly one of command, file/],
  ['file.path = "a"\ngit.ref = "b"', /exactly one/],
  ['file.path = "{w}"', /line 4: \{w\} is not in params/],
  ['command.run = ["{v}"]', /program cannot/],
  ['command.run = ["sh", "-c", "test -f {v}"]', /cannot stand in code/],
  ['command.run = ["env", "bash", "-o", "pipefail", "-c", "{v}"]', /cannot stand in code/],
  ['command.run = ["node", "--eval={v}"]', /cannot stand in code/],
  ['command.run = ["python3", "{v}"]', /cannot stand in code/],
  ['command.run = ["ssh", "box", "cat", "{v}"]', /cannot stand in code/],
  ['http.url = "https://{v}.service.invalid/"', /only in the path/],
  ['http.url = "https://service.invalid{v}"', /only in the path/],
  ['http.url = "https://service.invalid:{v}/"', /only in the path/],
  ['http.url = "{v}"', /not valid/],
  ['http.url = "file:///a"', /not valid/],
  ['http.url = "https://a:b@service.invalid/"', /belongs in a credential/],
  ['http = { url = "https://service.invalid/", headers = { Host = "{v}" } }', /header/],
  ['postgres = { url = "postgres://db.invalid/a?host={v}", query = "SELECT 1" }', /this address/],
  [`sqlite = { path = "a", query = "SELECT 1 WHERE a LIKE '%{v}%'" }`, /outside quotes/],
  ['github = { repository = "a/b" }', /pull or branch/],
  ['github = { repository = "a/b", pull = 1, api = "https://{v}" }', /this address/],
])('refuses %j', (readBack, cause) => {
  expect(() => parse(readBack)).toThrow(cause);
});

it.each([
  'command.run = ["sh", "-c", "test -f \\"$1\\" && echo ${HOME}", "sh", "{v}"]',
  'command.run = ["python3", "check.py", "--name={v}"]',
  'command.run = ["kubectl", "logs", "deploy/{v}", "-c", "{v}", "-o", "jsonpath={.status}"]',
  'command.run = ["curl", "-w", "%{http_code}", "pkg@{v}"]',
  'http = { url = "https://service.invalid/{v}?a={v}", status = [200, 204], json.a.b = "{v}" }',
])('takes %j', (readBack) => {
  expect(parse(readBack).contract).toHaveLength(1);
});
