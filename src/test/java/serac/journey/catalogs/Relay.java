package serac.journey.catalogs;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Stands between a client and a local server, and counts what the server sends. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicLong answered = new AtomicLong();

  Relay(String server) throws IOException {
    int port = Integer.parseInt(server.split(":")[1]);
    threads.execute(
        () -> {
          try {
            while (true) {
              Socket client = listener.accept();
              Socket upstream = new Socket(InetAddress.getLoopbackAddress(), port);
              threads.execute(() -> copy(client, upstream, new AtomicLong()));
              threads.execute(() -> copy(upstream, client, answered));
            }
          } catch (IOException closed) {
            threads.shutdown();
          }
        });
  }

  private static void copy(Socket from, Socket to, AtomicLong count) {
    try (from;
        to) {
      byte[] buffer = new byte[8192];
      for (int read; (read = from.getInputStream().read(buffer)) > 0; ) {
        count.addAndGet(read);
        to.getOutputStream().write(buffer, 0, read);
      }
    } catch (IOException hungUp) {
      // Either side may stop early, which ends the exchange.
    }
  }

  String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  long bytesAnswered() {
    return answered.get();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
