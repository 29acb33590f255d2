package dev.aragonite.dialect.parser;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Seeded queries in the SQL that Calcite and both dialects read alike. */
final class RandomSql {
  /** For each symbol its forms, the first of which ends the recursion. */
  private static final Map<String, List<String>> GRAMMAR =
      Map.of(
          "<query>",
          List.of(
              "<select>",
              "<select> order by <key> , <key>",
              "<select> order by <key> limit 3 offset 1",
              "<select> union all <select> intersect <select>",
              "<select> except <select> union <select>",
              "( <query> ) union ( <query> )",
              "with c ( x ) as ( <query> ) , d as ( <query> ) <select>",
              "values ( <value> , <value> ) , ( 1 , 2 )"),
          "<select>",
          List.of(
              "select <value> from t",
              "select distinct <value> as x , t.* , <value> y from <from> where <test>",
              "select * from <from> , u",
              "select <test> from <from> group by <value> , rollup ( a , b ) having <test>",
              "select 1 from t group by grouping sets ( a , ( ) ) window w as ( <window> )"),
          "<from>",
          List.of(
              "s.t",
              "t as x ( p , q )",
              "( <query> ) x",
              "<from> left outer join u on <test>",
              "<from> join u using ( a , b )",
              "<from> cross join u",
              "<from> natural full join u v",
              "( t right join u on <test> )",
              "<from> cross join lateral ( <query> ) z",
              "unnest ( a ) with ordinality n"),
          "<test>",
          List.of(
              "<value> = <value>",
              "<test> and <test>",
              "<test> or <test>",
              "not <test>",
              "( <test> )",
              "<value> <> <value>",
              "<value> <= <value>",
              "<value> is not null",
              "( <test> ) is true",
              "<value> not between <value> and <value>",
              "<value> in ( <value> , 2 )",
              "<value> not in ( <query> )",
              "exists ( <query> )",
              "a like 'x!%' escape '!'",
              "<value> > all ( <query> )",
              "a is distinct from <value>"),
          "<value>",
          List.of(
              "a",
              "t.b",
              "12",
              "1.50",
              "2e3",
              "'it''s'",
              "null",
              "?",
              "date '2020-02-29'",
              "<value> + <value>",
              "<value> - <value>",
              "<value> * <value>",
              "<value> / <value>",
              "- a",
              "( <value> )",
              "( a || b )",
              "f ( <value> , <value> )",
              "count ( * )",
              "sum ( distinct <value> ) filter ( where <test> )",
              "max ( <value> ) over ( <window> )",
              "cast ( <value> as decimal ( 9 , 2 ) )",
              "( <query> )",
              "case when <test> then <value> else <value> end",
              "case a when 1 then <value> when 2 then 3 end",
              "extract ( year from <value> )",
              "trim ( leading 'x' from <value> )",
              "interval '1-2' year to month",
              "a [ <value> ]"),
          "<key>",
          List.of("a", "<value> desc", "<value> asc nulls last", "<value> desc nulls first"),
          "<window>",
          List.of(
              "order by a",
              "partition by <value> order by <key> rows between 2 preceding and current row",
              "order by <key> range unbounded preceding"));

  private static final List<String> BLANKS =
      List.of(" ", " ", " ", "\n", "\r\n  ", "\t", " /* c */ ", " -- c\n");

  private final Random random;

  RandomSql(long seed) {
    random = new Random(seed);
  }

  String query() {
    StringBuilder out = new StringBuilder();
    expand("<query>", 6, out);
    return out.toString();
  }

  private void expand(String symbol, int depth, StringBuilder out) {
    List<String> forms = GRAMMAR.get(symbol);
    if (forms == null) {
      boolean isKeyword = symbol.matches("[a-z]{2,}");
      out.append(isKeyword && random.nextBoolean() ? symbol.toUpperCase(Locale.ROOT) : symbol);
      out.append(BLANKS.get(random.nextInt(BLANKS.size())));
      return;
    }
    for (String part : forms.get(depth <= 0 ? 0 : random.nextInt(forms.size())).split(" ", -1)) {
      expand(part, depth - 1, out);
    }
  }
}
