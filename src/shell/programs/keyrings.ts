import { type Client, destroys, reveals } from './client.ts';

const keyring = (names: string, ...rows: Client['rows']): Client => ({ names, family: 'secrets', offline: true, rows });

/** Programs that keep secrets. Only what reaches the conversation counts, so `$(op read …)` passes. */
export const KEYRINGS: Client[] = [
  keyring(
    'security',
    reveals(
      'a keychain password',
      /^(find-\w+-password .*-[wg]\w? |dump-keychain |export )/,
      ['security find-generic-password -s npm -w'],
      ['security find-identity -v'],
    ),
    destroys('a keychain', /^delete-keychain /, ['security delete-keychain login.keychain']),
  ),
  keyring(
    'gpg',
    reveals(
      'a private key',
      /--export-secret-(sub)?keys? /,
      ['gpg --armor --export-secret-keys'],
      ['gpg --list-secret-keys'],
    ),
    destroys('a private key', /--delete-secret/, ['gpg --delete-secret-keys dev']),
  ),
  keyring(
    'secret-tool keyring',
    reveals(
      'a stored password',
      /^(lookup|search|get) /,
      ['secret-tool lookup service npm'],
      ['keyring --list-backends'],
    ),
  ),
  keyring(
    'pass gopass',
    destroys('stored passwords', /^(rm|remove|delete) /, ['pass rm -r work']),
    reveals('a stored password', /^(show |\S+\/)/, ['pass show work/aws', 'pass work/aws'], ['pass ls']),
  ),
  keyring(
    'op bw lpass',
    reveals(
      'a stored password',
      /^(read|item get|document get|get (password|item|notes)|list items|show|export) /,
      ['op read op://dev/db/password', 'bw get password db'],
      ['op whoami'],
    ),
    destroys('stored passwords', /^(\w+ )?delete /, ['op vault delete dev']),
  ),
  keyring(
    'vault bao',
    reveals('a secret from the vault', /^(kv get|read|print token) /, ['vault kv get secret/shop'], ['vault status']),
    destroys('secrets in the vault', /^((kv )?(metadata )?(delete|destroy)|(secrets|auth) disable) /, [
      'vault kv destroy -versions=1 secret/shop',
    ]),
  ),
  keyring(
    'doppler infisical',
    reveals(
      "a project's secrets",
      /^(?!.*--only-names)(secrets (?!set |delete |upload )|export )/,
      ['doppler secrets download --no-file'],
      ['doppler secrets --only-names'],
    ),
  ),
  keyring(
    'sops ansible-vault',
    reveals(
      'decrypted secrets',
      /^(?!.*(-i|--in-place) )(decrypt |view |.*(-d|--decrypt) )/,
      ['sops -d secrets.yaml'],
      ['sops -e secrets.yaml'],
    ),
  ),
];
