package dev.aragonite.dialect.parser;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import dev.aragonite.calcite.translate.Translator;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.testing.Fixtures;
import dev.aragonite.tree.Origin;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.junit.jupiter.api.Test;

/**
 * Any text gives a tree that can be translated, or a diagnostic with a place in the text. {@code
 * -Daragonite.parser.texts=5000000} makes it a long run.
 */
class ParserFuzzTest {
  private static final String NOISE =
      "'\"`\\$/*-+.eExXuU&019_:;()[]{}<>=!|?@#\n\r\0\u00a0\ud83d\u20ac ";

  private final Random random = new Random(Long.getLong("aragonite.parser.seed", 1));
  private final List<List<String>> samples = new ArrayList<>();
  private final List<String> words = new ArrayList<>();

  @Test
  void anyTextGivesATreeOrADiagnostic() throws IOException {
    readSamples();
    int texts = Integer.getInteger("aragonite.parser.texts", 15_000);
    int trees = 0;
    for (int i = 0; i < texts; i++) {
      String text = mutant();
      for (Dialect dialect : List.of(Dialects.SPARK, Dialects.POSTGRESQL)) {
        try {
          assertTokensCover(text, dialect);
          trees += parses(text, dialect) ? 1 : 0;
        } catch (RuntimeException | AssertionError e) {
          throw new AssertionError(e.getStackTrace()[0] + ": " + text, e);
        }
      }
    }
    assertThat(trees, greaterThan(texts / 20));
  }

  private void readSamples() throws IOException {
    List<String> texts = new ArrayList<>();
    for (String name :
        List.of(
            "/dev/aragonite/spark/queries.csv", "/dev/aragonite/spark/grammar.csv", "forms.sql")) {
      try (InputStream in = getClass().getResourceAsStream(name)) {
        new String(in.readAllBytes(), StandardCharsets.UTF_8)
            .lines()
            .forEach(line -> texts.add(line.split(" => ", -1)[0]));
      }
    }
    IntStream.range(0, 50).forEach(seed -> texts.add(new RandomSql(seed).query()));
    for (String text : texts) {
      List<String> tokens =
          LexerTest.tokens(Dialects.POSTGRESQL, text).stream()
              .map(token -> text.substring(token.start(), token.end()))
              .toList();
      if (!tokens.isEmpty()) {
        samples.add(tokens);
        words.addAll(tokens.subList(0, Math.min(tokens.size(), 40)));
      }
    }
    Arrays.stream(TokenKind.values())
        .map(TokenKind::spelling)
        .filter(Objects::nonNull)
        .forEach(words::add);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String mutant() {
    List<String> tokens = new ArrayList<>(any(samples));
    for (int edits = 1 + random.nextInt(3); edits > 0 && !tokens.isEmpty(); edits--) {
      int at = random.nextInt(tokens.size());
      switch (random.nextInt(6)) {
        case 0 -> tokens.remove(at);
        case 1 -> tokens.add(at, any(words));
        case 2 -> tokens.set(at, any(words));
        case 3 -> tokens.subList(at + 1, tokens.size()).clear();
        case 4 -> {
          List<String> other = any(samples);
          int from = random.nextInt(other.size());
          tokens.addAll(
              at, other.subList(from, Math.min(other.size(), from + 1 + random.nextInt(8))));
        }
        default -> {
          StringBuilder token = new StringBuilder(tokens.get(at));
          tokens.set(
              at,
              token
                  .insert(
                      random.nextInt(token.length() + 1),
                      NOISE.charAt(random.nextInt(NOISE.length())))
                  .toString());
        }
      }
    }
    return String.join(" ", tokens);
  }

  private static void assertTokensCover(String text, Dialect dialect) {
    int end = 0;
    for (Token token : LexerTest.tokens(dialect, text)) {
      assertThat(text.substring(end, token.start()).replace('\u00a0', ' ').isBlank(), is(true));
      end = token.end();
    }
    assertThat(text.substring(end).replace('\u00a0', ' ').isBlank(), is(true));
  }

  private static boolean parses(String text, Dialect dialect) {
    SqlNode tree;
    try {
      tree = dialect.parse(text);
    } catch (AnalysisException e) {
      Origin at = e.diagnostics().get(0).origin();
      assertThat(
          e.getMessage(),
          at.line() >= 1 && at.column() >= 1 && at.endLine() >= at.line(),
          is(true));
      return false;
    }
    try {
      new Translator(Fixtures.TYPES, null, List.of(), item -> null).statement(tree);
    } catch (AnalysisException e) {
      assertThat(e.diagnostics().isEmpty(), is(false));
    }
    return true;
  }
}
