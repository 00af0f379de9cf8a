<?php
// PHP's memcached session handler, which speaks binary and locks each session. Argument: the port.

function check(mixed $actual, mixed $expected): void
{
    if ($actual !== $expected) {
        throw new Exception('expected ' . json_encode($expected) . ', got ' . json_encode($actual));
    }
}

ini_set('session.save_handler', 'memcached');
ini_set('session.save_path', "127.0.0.1:$argv[1]");
$direct = new Memcached();
$direct->addServer('127.0.0.1', (int) $argv[1]);

check(session_start(), true);
$_SESSION['visits'] = 0;
for ($visit = 1; $visit <= 10; $visit++) {
    $lock = 'memc.sess.key.lock.' . session_id();
    check($direct->get($lock), '1');
    $_SESSION['visits']++;
    check(session_write_close(), true);
    check($direct->get($lock), false);

    // A request that changes nothing only renews the expiry.
    check(session_start() && session_write_close(), true);

    $_SESSION = [];
    check(session_start(), true);
    check($_SESSION, ['visits' => $visit]);
    $old = session_id();
    check(session_regenerate_id(true), true);
    check($direct->get("memc.sess.key.$old"), false);
}

check(session_write_close() && session_start(), true);
$key = 'memc.sess.key.' . session_id();
check($direct->get($key), 'visits|i:10;');
check(session_destroy(), true);
check($direct->get($key), false);
echo "passed\n";
