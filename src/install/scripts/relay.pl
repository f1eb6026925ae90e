# The quick way from Gatelog's relay to the daemon's socket. It loads no module, as each would cost a millisecond.
my ($home, $host, $event, $deadline) = map { /(.*)/s } @ARGV;
my ($payload, $reply, $random) = ('', '', '');
1 while length $payload < @LIMIT@ && sysread STDIN, $payload, 1 << 16, length $payload;
1 while sysread STDIN, my $excess, 1 << 16;
open(RANDOM, '<', '/dev/urandom') && sysread RANDOM, $random, 16;
my ($id) = ("$$-" . unpack 'H*', $random) =~ /(.*)/;

$SIG{PIPE} = 'IGNORE';
eval {
  local $SIG{ALRM} = sub { die };
  alarm $deadline + (length($payload) >> 21);
  # 1 is both AF_UNIX and SOCK_STREAM.
  chdir $home and socket DAEMON, 1, 1, 0 and connect DAEMON, pack @ADDRESS@, 'daemon.sock' or die;
  my $request = "POST /hook/$host/$event HTTP/1.0\r\nGatelog-Delivery: $id\r\nContent-Length: ${\length $payload}\r\n\r\n$payload";
  for (my $sent = 0; $sent < length $request;) { $sent += syswrite(DAEMON, $request, 1 << 20, $sent) || die }
  1 while sysread DAEMON, $reply, 1 << 16, length $reply;
};
alarm 0;
if ($reply =~ /\AHTTP\S+ 200 .*?content-length: (\d+).*?\r\n\r\n(.*)/s && $1 == length $2) {
  print $2;
  exit 0;
}

%ENV = map { $_ => $ENV{$_} =~ /(.*)/s } grep { exists $ENV{$_} } 'PATH', 'SSH_AUTH_SOCK';
$ENV{HOOK_PATH} = delete $ENV{PATH};
my @relay = ('/bin/sh', "$home/gatelog-relay", $host, $event, $id);
if (open FALLBACK, '|-', @relay) {
  print FALLBACK $payload;
  close FALLBACK;
  exit $? >> 8 if $? == 0 || $? == 2 << 8;
}
# It was killed. Status 2 would also block a prompt, so the script says what comes of this event.
exec @relay, 'tried' or exit 2;
