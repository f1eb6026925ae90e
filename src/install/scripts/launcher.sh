#!/bin/sh
# Runs the installed Gatelog with the Node that `gatelog init` ran on or, if that is gone, any that is new enough.
home=@HOME@ user_home=@USER_HOME@ node=@NODE@ pinned_path=@PATH@
new_enough='const [a, b] = process.versions.node.split("."); process.exit(a > 20 || (a == 20 && b >= 19) ? 0 : 1)'

if [ ! -x "$node" ]; then
  # The caller's PATH comes last, since a repository can set it.
  for node in "$(PATH=$pinned_path; command -v node)" /opt/homebrew/bin/node /usr/local/bin/node /usr/bin/node \
    "$user_home"/.nvm/versions/node/*/bin/node "$user_home"/.volta/tools/image/node/*/bin/node \
    "$user_home"/.local/share/fnm/node-versions/*/installation/bin/node \
    "$user_home"/.local/share/mise/installs/node/*/bin/node "$user_home"/.asdf/installs/nodejs/*/bin/node \
    "$(PATH=${HOOK_PATH:-$PATH}; command -v node)" ''; do
    [ -x "$node" ] && NODE_OPTIONS= "$node" -e "$new_enough" </dev/null && break
  done
  if [ -z "$node" ]; then
    echo 'Gatelog needs Node 20.19 or later, and found none.' >&2
    # A host blocks on status 2, and only a call may be blocked.
    [ "${1-}" != hook ] || case ${4-} in '' | @GUARDED@) ;; *) exit 1 ;; esac
    exit 2
  fi
fi

[ "${1-}" = hook ] || GATELOG_HOME=$home exec "$node" "$home/gatelog.cjs" "$@"
exec /usr/bin/env -i HOME="$user_home" PATH="$pinned_path" TMPDIR=@TMPDIR@ SSH_AUTH_SOCK="${SSH_AUTH_SOCK-}" \
  "$node" "$home/gatelog.cjs" "$@" --home "$home"
