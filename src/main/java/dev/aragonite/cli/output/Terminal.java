package dev.aragonite.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.HexFormat;
import java.util.Map;

/**
 * What a command reads from and writes to.
 *
 * @param interactive whether a person is watching, so that colour and a moving line are of use
 */
public record Terminal(
    InputStream in,
    PrintWriter out,
    PrintWriter err,
    Map<String, String> environment,
    boolean interactive) {

  /** The process's own streams, in UTF-8 whatever the locale. */
  public static Terminal system() {
    return new Terminal(
        System.in,
        writer(FileDescriptor.out),
        writer(FileDescriptor.err),
        System.getenv(),
        isTerminal());
  }

  public boolean colour() {
    return interactive
        && environment.getOrDefault("NO_COLOR", "").isEmpty()
        && !"dumb".equals(environment.get("TERM"));
  }

  /** Writes to standard error, after what standard output has been given so far. */
  public void printError(String text) {
    out.flush();
    err.print(text);
    err.flush();
  }

  /** Shows control characters other than a line break, which a terminal would obey, as escapes. */
  public static String printable(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character == '\t') {
        shown.append("\\t");
      } else if (character != '\n' && Character.isISOControl(character)) {
        shown.append("\\x").append(HexFormat.of().toHexDigits((byte) character));
      } else {
        shown.append(character);
      }
    }
    return shown.toString();
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), false, UTF_8);
  }

  /** Java 22 to 24 give a console even to a pipe; the launcher turns that off. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isTerminal() {
    return System.console() != null;
  }
}
