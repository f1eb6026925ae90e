#!/bin/sh
# Gatelog's relay: hands one hook event to the daemon, or runs the hook in a process of its own. It holds no rules.
# Written by `gatelog init`. All paths are pinned, since a repository can set a hook's environment.
home=@HOME@ perl=@PERL@ curl=@CURL@
host=$1 event=$2 id=${3-} tried=${4-}
# A host that exits asks its background hooks to end, and then waits a moment. Node obeys, so it gets a second try.
case $event in @BACKGROUND@) trap '' TERM && tries='1 2' ;; *) tries=1 ;; esac
case $event in @SLOW@) deadline=40 ;; *) deadline=5 ;; esac

# Perl starts several times faster than curl. If the daemon fails it, it runs this script again with the delivery id.
if [ -z "$id" ] && [ -x "$perl" ] && [ -s "$home/gatelog-relay.pl" ]; then
  unset PERL_UNICODE PERLIO
  LC_ALL=C exec "$perl" -T "$home/gatelog-relay.pl" "$home" "$host" "$event" "$deadline"
fi

export HOOK_PATH="${HOOK_PATH:-$PATH}" PATH=@PATH@
payload=$(head -c @LIMIT@ && cat >/dev/null && echo .)
payload=${payload%.}
if [ -z "$id" ]; then
  id=$$-$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  if [ -x "$curl" ] && reply=$(cd "$home" && printf %s "$payload" | "$curl" -q -sf -m "$deadline" --noproxy '*' \
    --unix-socket daemon.sock -H Expect: -H "Gatelog-Delivery: $id" --data-binary @- "http://gatelog/hook/$host/$event"); then
    printf %s "$reply"
    exit 0
  fi
fi
[ -n "$tried" ] || for _ in $tries; do
  if reply=$(printf %s "$payload" | "$home/gatelog" hook "$host" --event "$event" --delivery "$id" 2>/dev/null); then
    printf %s "$reply"
    exit 0
  fi
done

# Nothing can run. An empty file in the spool becomes a gap record.
(umask 077 && mkdir -p "$home/spool" && : >"$home/spool/lost-$id") 2>/dev/null
case $event in @GUARDED@)
  if [ ! -e "$home/fail-open" ]; then
    echo 'Gatelog cannot run, so it refused this call. Ask the person to repair it with `npx gatelog init`, or to disconnect it with `npx gatelog uninstall`.' >&2
    exit 2
  fi
  ;;
esac
echo '{"systemMessage":"Gatelog cannot run, so this event was neither checked nor recorded. Repair it with `npx gatelog init`."}'
