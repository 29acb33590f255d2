package dev.aragonite.it;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each {@code $} line of the manual's {@code console} blocks, and compares what it prints with
 * the lines below it. A line of {@code ...} stands for any lines.
 */
class ConsoleExamplesIT {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```console\n(.*?)^```");

  /** A command goes on while its lines end in a backslash or a double quote is open. */
  private static final Pattern EXAMPLE =
      Pattern.compile("(?s)((?:[^\"\\\\\n]++|\\\\.|\"[^\"]*+\")++)\n(.*)");

  static List<Arguments> examples() throws IOException {
    List<Arguments> examples = new ArrayList<>();
    try (Stream<Path> pages =
        Stream.concat(Files.list(Path.of(".")), Files.walk(Path.of("docs")))) {
      for (Path page : pages.filter(path -> path.toString().endsWith(".md")).sorted().toList()) {
        Matcher block = BLOCK.matcher(Files.readString(page));
        while (block.find()) {
          for (String text : block.group(1).split("(?m)^\\$ ")) {
            Matcher example = EXAMPLE.matcher(text);
            if (example.matches()) {
              examples.add(Arguments.of(page, example.group(1), example.group(2)));
            }
          }
        }
      }
    }
    return examples;
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("examples")
  void printsWhatThePageShows(Path page, String command, String shown, @TempDir Path directory)
      throws Exception {
    // From a file, so that accents do not depend on the locale of this JVM.
    Path script = Files.writeString(directory.resolve("example.sh"), command);
    String printed = Shell.run("bash \"$SCRIPT\" 2>&1", Map.of("SCRIPT", script.toString())).out();
    String pattern =
        shown
            .strip()
            .lines()
            .map(line -> line.equals("...") ? "(?s:.*?)" : Pattern.quote(line + "\n"))
            .collect(Collectors.joining());
    String lines = printed.isBlank() ? "" : printed.strip() + "\n";
    assertThat(
        page + ": $ " + command + "\nprinted:\n" + printed, lines.matches(pattern), is(true));
  }
}
