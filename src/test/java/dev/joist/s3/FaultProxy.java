package dev.joist.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;

/** Stands between a client and a server on loopback. It notes each request, and spoils some. */
final class FaultProxy implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Request> requests = new CopyOnWriteArrayList<>();
  private final List<Rule> rules = new CopyOnWriteArrayList<>();
  private final AtomicLong answeredBytes = new AtomicLong();
  private final int serverPort;
  private volatile Pattern withheld;

  /** A request's first line and headers. */
  record Request(String head) {
    /** Whether its method and target, as in {@code GET /bucket/key?query}, have a pattern. */
    boolean is(String pattern) {
      return Pattern.compile(pattern).matcher(head.substring(0, head.indexOf(" HTTP/"))).find();
    }

    /** The prefix that it lists, if any. */
    String prefix() {
      return URLDecoder.decode(parameter("prefix"), UTF_8);
    }

    String parameter(String name) {
      Matcher found = Pattern.compile("^\\S+ \\S*[?&]" + name + "=([^& ]*)").matcher(head);
      return found.find() ? found.group(1) : "";
    }

    Optional<String> header(String name) {
      Matcher found = Pattern.compile("(?im)^" + name + ": *(.*)$").matcher(head);
      return found.find() ? Optional.of(found.group(1)) : Optional.empty();
    }
  }

  /** Gives the bytes to answer with. The server is asked only if it calls for that. */
  interface Fault {
    byte[] answer(Callable<byte[]> server) throws Exception;
  }

  record Rule(Predicate<Request> chosen, int most, Fault fault, AtomicInteger matches) {
    boolean tripped() {
      return matches.get() > 0;
    }
  }

  FaultProxy(int serverPort) throws IOException {
    this.serverPort = serverPort;
    threads.submit(
        () -> {
          while (true) {
            Socket client = listener.accept();
            threads.submit(() -> serve(client));
          }
        });
  }

  static Fault error(int status, String code, String message) {
    return answer(
        status, "<Error><Code>" + code + "</Code><Message>" + message + "</Message></Error>");
  }

  static Fault answer(int status, String body) {
    return server ->
        "HTTP/1.1 %d Fault\r\nContent-Length: %d\r\nConnection: close\r\n\r\n%s"
            .formatted(status, body.length(), body)
            .getBytes(ISO_8859_1);
  }

  /** Drops the connection after a share of the answer's body. */
  static Fault cutAfter(double share) {
    return server -> {
      byte[] whole = server.call();
      int body = new String(whole, ISO_8859_1).indexOf("\r\n\r\n") + 4;
      return Arrays.copyOf(whole, body + (int) Math.ceil(share * (whole.length - body)));
    };
  }

  /** Lets the request take effect, and drops the connection before any answer. */
  static Fault lostAnswer() {
    return server -> Arrays.copyOf(server.call(), 0);
  }

  static Fault before(Callable<?> action) {
    return server -> {
      action.call();
      return server.call();
    };
  }

  Rule spoil(Predicate<Request> chosen, int most, Fault fault) {
    Rule rule = new Rule(chosen, most, fault, new AtomicInteger());
    rules.add(rule);
    return rule;
  }

  Rule once(String pattern, Fault fault) {
    return spoil(request -> request.is(pattern), 1, fault);
  }

  Rule always(String pattern, Fault fault) {
    return spoil(request -> request.is(pattern), Integer.MAX_VALUE, fault);
  }

  /** Keeps headers of these names from the server, for a feature that only the proxy plays. */
  void withhold(String names) {
    withheld = Pattern.compile("(?im)^(" + names + "): .*\r\n");
  }

  /** Forgets the rules, and what was asked so far. */
  void reset() {
    rules.clear();
    requests.clear();
    answeredBytes.set(0);
  }

  List<Request> requests(String pattern) {
    return requests.stream().filter(request -> request.is(pattern)).toList();
  }

  long answeredBytes() {
    return answeredBytes.get();
  }

  String url() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  private Void serve(Socket client) throws Exception {
    try (client) {
      InputStream in = new BufferedInputStream(client.getInputStream());
      Request request = new Request(readThrough(in, "\r\n\r\n"));
      requests.add(request);
      if (request.header("Expect").isPresent()) {
        client.getOutputStream().write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1));
      }
      byte[] body = in.readNBytes(Integer.parseInt(request.header("Content-Length").orElse("0")));
      Fault fault = Callable::call;
      for (Rule rule : rules) {
        if (rule.chosen().test(request) && rule.matches().incrementAndGet() <= rule.most()) {
          fault = rule.fault();
          break;
        }
      }
      byte[] answer = fault.answer(() -> forward(request, body));
      answeredBytes.addAndGet(answer.length);
      client.getOutputStream().write(answer);
      return null;
    }
  }

  /** The signature covers the headers, so a request that has lost some needs a new one. */
  private static String signedAgain(String head, byte[] body) {
    List<String> lines = head.strip().lines().toList();
    String[] first = lines.get(0).split(" ");
    SdkHttpRequest.Builder request =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.fromValue(first[0]))
            .uri(URI.create("http://" + new Request(head).header("Host").orElseThrow() + first[1]));
    lines.stream()
        .filter(line -> line.matches("(?i)(x-amz-|content-|if-|range).*"))
        .forEach(line -> request.putHeader(line.split(": ", 2)[0], line.split(": ", 2)[1]));
    StringBuilder signed = new StringBuilder(lines.get(0) + "\r\n");
    AwsV4HttpSigner.create()
        .sign(
            sign ->
                sign.identity(EnvironmentVariableCredentialsProvider.create().resolveCredentials())
                    .request(request.build())
                    .payload(ContentStreamProvider.fromByteArray(body))
                    .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "s3")
                    .putProperty(AwsV4HttpSigner.REGION_NAME, "us-east-1")
                    .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, false)
                    .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, false))
        .request()
        .forEachHeader((name, values) -> signed.append(name + ": " + values.get(0) + "\r\n"));
    return signed + "\r\n";
  }

  /** Each connection carries one request. */
  private byte[] forward(Request request, byte[] body) throws IOException {
    String head =
        (withheld == null
                ? request.head()
                : signedAgain(withheld.matcher(request.head()).replaceAll(""), body))
            .replaceAll("(?im)^(Expect|Connection):.*\r\n", "")
            .replaceFirst("\r\n", "\r\nConnection: close\r\n");
    try (Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
      server.getOutputStream().write(head.getBytes(ISO_8859_1));
      server.getOutputStream().write(body);
      return readAnswer(new BufferedInputStream(server.getInputStream()), request);
    }
  }

  /** The server does not always close its end, so the answer's own length has to tell. */
  private static byte[] readAnswer(InputStream in, Request request) throws IOException {
    String head = readThrough(in, "\r\n\r\n");
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    Optional<String> length = new Request(head).header("Content-Length");
    if (request.is("^HEAD")) {
      return head.getBytes(ISO_8859_1);
    }
    body.write(in.readNBytes(Integer.parseInt(length.orElse("0"))));
    for (int chunk = head.contains("Transfer-Encoding: chunked") ? -1 : 0;
        chunk != 0;
        readThrough(in, "\r\n")) {
      chunk = Integer.parseInt(readThrough(in, "\r\n").strip(), 16);
      body.write(in.readNBytes(chunk));
    }
    return (head.replace("Transfer-Encoding: chunked", "Content-Length: " + body.size())
            + body.toString(ISO_8859_1))
        .getBytes(ISO_8859_1);
  }

  private static String readThrough(InputStream in, String end) throws IOException {
    StringBuilder text = new StringBuilder();
    while (text.indexOf(end, Math.max(0, text.length() - end.length())) < 0) {
      text.append((char) new DataInputStream(in).readUnsignedByte());
    }
    return text.toString();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}
