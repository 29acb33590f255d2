package dev.aragonite.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.aragonite.cli.output.Terminal;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** What one command line did. */
public record Run(int status, String out, String err) {
  public static Run of(String... arguments) {
    return with("", Map.of(), false, arguments);
  }

  public static Run with(
      String input, Map<String, String> environment, boolean interactive, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            environment,
            interactive);
    int status = Main.run(terminal, arguments);
    return new Run(status, out.toString(), err.toString());
  }

  /** The output of a run that must have succeeded. */
  public String output() {
    assertThat(out + err, status, is(0));
    return out;
  }

  /** The complaint of a run that must have been refused as misuse. */
  public String misuse() {
    assertThat(out + err, status, is(2));
    assertThat(err, not(containsString("\tat ")));
    return err;
  }
}
