package dev.ringway.benchmarks.l4;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * An HTTP client that follows redirects, which wrk does not. It is a process of its own, in the
 * client's namespace. For each line {@code MILLISECONDS BYTES HOST:PORT...} that it reads, it
 * fetches pages of that size for so long, and prints how many it got.
 */
public final class Fetcher implements Callable<Long> {
  static final int CLIENTS = 32;

  private static final int TIMEOUT_MILLIS = 10_000;
  private static final String LOCATION = "Location: http://";

  private final String entrance;
  private final int pageBytes;
  private final long endNanos;
  private final Map<String, Socket> connections = new HashMap<>();
  private final byte[] buffer = new byte[128 * 1024];

  Fetcher(String entrance, int pageBytes, long endNanos) {
    this.entrance = entrance;
    this.pageBytes = pageBytes;
    this.endNanos = endNanos;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, US_ASCII));
    for (String order = orders.readLine(); order != null; order = orders.readLine()) {
      String[] words = order.split(" ", -1);
      long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Long.parseLong(words[0]));
      List<Fetcher> clients = new ArrayList<>();
      for (int i = 0; i < CLIENTS; i++) {
        clients.add(
            new Fetcher(words[2 + i % (words.length - 2)], Integer.parseInt(words[1]), end));
      }
      System.out.println(total(threads.invokeAll(clients)));
    }
    threads.shutdown();
  }

  private static String total(List<Future<Long>> counts) throws InterruptedException {
    long pages = 0;
    try {
      for (Future<Long> count : counts) {
        pages += count.get();
      }
      return Long.toString(pages);
    } catch (ExecutionException e) {
      return String.valueOf(e.getCause());
    }
  }

  @Override
  public Long call() throws IOException {
    try {
      long pages = 0;
      do {
        fetchPage();
        pages++;
      } while (System.nanoTime() - endNanos < 0);
      return pages;
    } finally {
      for (Socket connection : connections.values()) {
        connection.close();
      }
    }
  }

  private void fetchPage() throws IOException {
    String head = get(entrance);
    if (head.startsWith("HTTP/1.1 307")) {
      head = get(valueOf(LOCATION, head, '/'));
    }
    if (!head.startsWith("HTTP/1.1 200") || lengthOf(head) != pageBytes) {
      throw new IOException("a wrong reply: " + head.replace("\r\n", "; "));
    }
  }

  /** Reads the whole reply, and returns its head. */
  private String get(String server) throws IOException {
    Socket connection = connectionTo(server);
    String request = "GET /" + pageBytes + " HTTP/1.1\r\nHost: " + server + "\r\n\r\n";
    connection.getOutputStream().write(request.getBytes(US_ASCII));
    int filled = 0;
    int headBytes;
    do {
      filled += read(connection, filled);
      headBytes = headBytesAmong(filled);
    } while (headBytes == 0);
    String head = new String(buffer, 0, headBytes, US_ASCII);
    int left = headBytes + lengthOf(head) - filled;
    while (left > 0) {
      left -= read(connection, 0);
    }
    return head;
  }

  private int read(Socket connection, int offset) throws IOException {
    int count = connection.getInputStream().read(buffer, offset, buffer.length - offset);
    if (count <= 0) {
      throw new IOException("a reply was cut short");
    }
    return count;
  }

  /** Returns 0 if the empty line has not come yet. */
  private int headBytesAmong(int filled) {
    for (int i = 2; i < filled; i++) {
      if (buffer[i] == '\n' && buffer[i - 2] == '\n') {
        return i + 1;
      }
    }
    return 0;
  }

  private static int lengthOf(String head) throws IOException {
    return Integer.parseInt(valueOf("Content-Length: ", head, '\r'));
  }

  private static String valueOf(String prefix, String head, char end) throws IOException {
    for (int line = head.indexOf('\n') + 1; line > 0; line = head.indexOf('\n', line) + 1) {
      if (head.regionMatches(true, line, prefix, 0, prefix.length())) {
        return head.substring(line + prefix.length(), head.indexOf(end, line + prefix.length()));
      }
    }
    throw new IOException("a reply lacks '" + prefix + "'");
  }

  private Socket connectionTo(String server) throws IOException {
    Socket connection = connections.get(server);
    if (connection == null) {
      String[] parts = server.split(":", 2);
      int port = parts.length == 2 ? Integer.parseInt(parts[1]) : Topology.BACKEND_PORT;
      connection = new Socket(parts[0], port);
      connection.setSoTimeout(TIMEOUT_MILLIS);
      connections.put(server, connection);
    }
    return connection;
  }
}
