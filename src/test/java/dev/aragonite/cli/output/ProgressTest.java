package dev.aragonite.cli.output;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.matchesPattern;

import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private final StringWriter err = new StringWriter();

  private void showOnceAndPrint(boolean interactive) {
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new PrintWriter(new StringWriter()),
            new PrintWriter(err),
            Map.of(),
            interactive);
    try (Progress progress = new Progress(terminal, 3)) {
      progress.advance();
      progress.show();
      progress.printing(() -> terminal.printError("finding\n"));
    }
  }

  @Test
  void terminalLineIsErasedBeforeOtherOutput() {
    showOnceAndPrint(true);
    assertThat(
        err.toString(),
        matchesPattern("\r\033\\[K1 of 3 statements done, \\d+ s\r\033\\[Kfinding\n"));
  }

  @Test
  void logGetsPlainLines() {
    showOnceAndPrint(false);
    assertThat(err.toString(), matchesPattern("1 of 3 statements done, \\d+ s\nfinding\n"));
  }
}
