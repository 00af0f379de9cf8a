"""Both ends of the conversation between a Caller and the server that it calls.

A line of digits asks for that many bytes. Any other line asks who the server is, and whom it sees.
"""

import socket
import sys
import threading

CHUNK = 1 << 16
PATIENCE_SECONDS = 10


def respond(name, port):
    def introduce(peer):
        return f"{name} {peer[0].removeprefix('::ffff:')}\n".encode()

    def converse(connection, peer):
        try:
            with connection, connection.makefile("rb") as lines:
                for line in lines:
                    if line.strip().isdigit():
                        for left in range(int(line), 0, -CHUNK):
                            connection.sendall(bytes(min(left, CHUNK)))
                    else:
                        connection.sendall(introduce(peer))
        except OSError:
            pass  # The client has gone.

    def answer_datagrams():
        while True:
            _, [(level, kind, arrival)], _, peer = udp.recvmsg(CHUNK, 64)
            # From the address that was asked, through any interface.
            udp.sendmsg([introduce(peer)], [(level, kind, arrival[:16] + bytes(4))], 0, peer)

    address = ("::", int(port))
    tcp = socket.create_server(address, family=socket.AF_INET6, dualstack_ipv6=True)
    udp = socket.socket(socket.AF_INET6, socket.SOCK_DGRAM)
    udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_RECVPKTINFO, 1)
    udp.bind(address)
    threading.Thread(target=answer_datagrams).start()
    print("ready")
    while True:
        threading.Thread(target=converse, args=tcp.accept()).start()


def open_flow(protocol, address, port, from_address, from_port):
    flow = socket.socket(
        socket.AF_INET6 if ":" in address else socket.AF_INET,
        socket.SOCK_STREAM if protocol == "tcp" else socket.SOCK_DGRAM,
    )
    flow.settimeout(PATIENCE_SECONDS)
    flow.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    flow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, CHUNK)
    flow.bind((from_address, int(from_port)))
    flow.connect((address, int(port)))
    return flow


def ask(flow, size):
    flow.sendall(b"?" * int(size) + b"\n")
    answer = flow.recv(CHUNK)
    if not answer:
        raise ConnectionError("closed by the server")
    return answer.decode().strip()


def read(flow, size):
    got = 0
    while got < int(size) and (chunk := flow.recv(min(CHUNK, int(size) - got))):
        got += len(chunk)
    return got


def call():
    flows = []
    actions = {
        "ask": ask,
        "read": read,
        "request": lambda flow, size: flow.sendall(f"{size}\n".encode()),
        "shutdown": lambda flow: flow.shutdown(socket.SHUT_WR),
        "close": lambda flow: flow.close(),
    }
    for line in sys.stdin:
        action, *args = line.rstrip("\n").split(",")
        try:
            if action == "open":
                flows.append(open_flow(*args))
                print(len(flows) - 1)
            else:
                print(actions[action](flows[int(args[0])], *args[1:]))
        except OSError as error:
            print(f"!{error}")


{"respond": respond, "call": call}[sys.argv[1]](*sys.argv[2:])
