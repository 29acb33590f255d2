package dev.aragonite.constructs;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.aragonite.jdbc.Shop;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Where each row is a letter, a row pattern must match as the same regular expression does. */
class RowPatternTest {
  private static final List<String> QUANTIFIERS =
      List.of("", "", "*", "+", "?", "*?", "+?", "{2}", "{1,2}", "{0,2}?", "{2,}");

  private final Random random = new Random(7);

  @Test
  void matchesLikeRegularExpressions() throws SQLException {
    try (Connection connection = Depot.connect("")) {
      for (int round = 0; round < 30; round++) {
        String text =
            random
                .ints(40, 'a', 'c' + 1)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        String pattern = pattern(2);
        String sql =
            "select * from (select i, substring('"
                + text
                + "' from i + 1 for 1) as letter from table(ramp(40)))"
                + " match_recognize (order by i measures first(i) as f, count(*) as n after match skip past last row pattern ("
                + pattern
                + ")"
                + " define a as letter = 'a', b as letter = 'b', c as letter <> 'a')";
        Stream<MatchResult> expected =
            Pattern.compile(pattern.replace(" ", "").replace("c", "[bc]")).matcher(text).results();
        assertThat(
            sql,
            Shop.rows(connection, sql),
            is(expected.map(match -> match.start() + "," + match.group().length()).toList()));
      }
    }
  }

  /** Takes at least one row, as engines differ on a loop that takes none. */
  private String pattern(int depth) {
    String letter = Character.toString('a' + random.nextInt(3));
    if (depth == 0) {
      return letter;
    }
    String part =
        random.nextBoolean() ? pattern(depth - 1) : pattern(depth - 1) + " | " + pattern(depth - 1);
    String repeated = "(" + part + ")" + QUANTIFIERS.get(random.nextInt(QUANTIFIERS.size()));
    return random.nextBoolean() ? letter + " " + repeated : repeated + " " + letter;
  }
}
