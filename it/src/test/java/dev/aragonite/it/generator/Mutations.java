package dev.aragonite.it.generator;

import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Spoils a query as a person might: with a wrong name, type, arity or clause. */
final class Mutations {
  private static final Pattern COLUMN = Pattern.compile("\\b[a-z]\\w*\\.[a-z]\\w*\\b");
  private static final Pattern NUMBER = Pattern.compile("\\b\\d+\\b");
  private static final Pattern FUNCTION =
      Pattern.compile("\\b(?i:sum|min|max|count|avg|coalesce|nullif|abs|rank|lag|lead|upper)\\(");
  private static final Pattern CLAUSE =
      Pattern.compile(
          "\\b(WHERE|HAVING|GROUP BY|ORDER BY|PARTITION BY|SELECT|UNION|LEFT|EXISTS)\\b");

  /** In these, {@code @} stands for what is replaced. */
  private static final List<String> VALUES =
      List.of(
          "nosuch",
          "nosuch.k",
          "k",
          "@.x",
          "NULL",
          "?",
          "*",
          "'text'",
          "TRUE",
          "DATE '2020-01-01'",
          "1.5e0",
          "x'ab'",
          "ARRAY[@]",
          "ROW(@, 1)",
          "MAP[1, @]",
          "INTERVAL '1' DAY",
          "@, @",
          "@[1]",
          "SUM(@)",
          "COUNT(*)",
          "GROUPING(@)",
          "RANK() OVER ()",
          "SUM(@) OVER (ORDER BY @)",
          "(SELECT @)",
          "(SELECT @, 1)",
          "(SELECT MAX(@))",
          "EXISTS (SELECT @ FROM nosuch)",
          "nosuch(@)",
          "CAST(@ AS DATE)",
          "CAST(@ AS ANY)",
          "CAST(@ AS nosuch)",
          "@ IS TRUE",
          "-@",
          "0",
          "99");

  private static final List<String> FUNCTIONS =
      List.of(
          "@1, ",
          "@DISTINCT ",
          "nosuch(",
          "ABS(",
          "SUM(",
          "UPPER(",
          "ROW_NUMBER(",
          "LAG(",
          "COALESCE(",
          "GROUPING(",
          "NTILE(");

  private static final List<String> CLAUSES =
      List.of(
          "WHERE",
          "HAVING",
          "QUALIFY",
          "GROUP BY",
          "ORDER BY",
          "@ DISTINCT",
          "@ *,",
          "@ 1,",
          "EXCEPT",
          "FULL",
          "UNIQUE",
          "ARRAY");

  private Mutations() {}

  static String of(String sql, Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> replace(sql, FUNCTION, FUNCTIONS, random);
      case 1 -> replace(sql, CLAUSE, CLAUSES, random);
      case 2 -> replace(sql, NUMBER, VALUES, random);
      default -> replace(sql, COLUMN, VALUES, random);
    };
  }

  private static String replace(
      String sql, Pattern target, List<String> replacements, Random random) {
    List<MatchResult> places = target.matcher(sql).results().toList();
    if (places.isEmpty()) {
      return replace(sql, CLAUSE, CLAUSES, random);
    }
    MatchResult place = places.get(random.nextInt(places.size()));
    return sql.substring(0, place.start())
        + replacements.get(random.nextInt(replacements.size())).replace("@", place.group())
        + sql.substring(place.end());
  }
}
