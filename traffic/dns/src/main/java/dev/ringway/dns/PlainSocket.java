package dev.ringway.dns;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;

/** The JDK's socket, for systems other than Linux. The system picks a reply's source address. */
final class PlainSocket implements UdpSocket {
  private final DatagramSocket socket;
  private final byte[] query = new byte[Wire.MAX_UDP_BYTES];

  PlainSocket(InetSocketAddress address) throws IOException {
    socket = new DatagramSocket(address);
  }

  @Override
  public void exchange(Responder responder) throws IOException {
    DatagramPacket packet = new DatagramPacket(query, query.length);
    socket.receive(packet);
    Ip peer = Ip.of(packet.getAddress());
    int length =
        responder.answerUdp(query, packet.getLength(), peer, packet.getPort(), System.nanoTime());
    if (length > 0) {
      packet.setData(responder.reply(), 0, length);
      try {
        socket.send(packet);
      } catch (IOException unreachable) {
        // The source of a query may be forged, and a real client asks again.
      }
    }
  }

  @Override
  public void stop() {
    socket.close();
  }

  @Override
  public void release() {
    socket.close();
  }
}
