package dev.aragonite.calcite.typing;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;

/** Writes calls at random, over the columns of {@link StockComparison}'s table and constants. */
final class CallGenerator {
  private static final List<String> NUMBERS =
      List.of(
          "i",
          "n",
          "l",
          "sm",
          "de",
          "f",
          "1",
          "2",
          "0",
          "2.5",
          "1e0",
          "cast(1 as bigint)",
          "ji",
          "jn",
          "an",
          "re",
          "ti",
          "cast(i as integer unsigned)");
  private static final List<String> STRINGS =
      List.of(
          "s",
          "v",
          "ch",
          "j",
          "'a'",
          "'12'",
          "'abc'",
          "'2020-02-29'",
          "cast('b' as varchar)",
          "js");
  private static final List<String> TIMES =
      List.of(
          "d",
          "tm",
          "ts",
          "tl",
          "date '2020-02-29'",
          "timestamp '2020-02-29 01:02:03'",
          "interval '2' day",
          "interval '1-2' year to month");
  private static final List<String> OTHERS =
      List.of(
          "b",
          "true",
          "bi",
          "x'0a'",
          "ai",
          "av",
          "mp",
          "array[1, 2]",
          "array['a']",
          "map['a', 1]",
          "null",
          "row(i, s)",
          "row(1, null)",
          "multiset[1, 2]",
          "cast(i as variant)",
          "cast(null as integer)");
  private static final List<List<String>> POOLS = List.of(NUMBERS, STRINGS, TIMES, OTHERS);

  /** Each {@code #} is an operand. */
  static final List<String> FORMS =
      List.of(
          "# + #",
          "# - #",
          "# * #",
          "# / #",
          "- #",
          "# || #",
          "# = #",
          "# <> #",
          "# < #",
          "# >= #",
          "# and #",
          "# or #",
          "not #",
          "# is null",
          "# is not true",
          "# is distinct from #",
          "# is not distinct from #",
          "# between # and #",
          "# not between symmetric # and #",
          "# like #",
          "# not like # escape #",
          "# similar to #",
          "# in (#)",
          "# in (#, #)",
          "# not in (#, #)",
          "case when # then # else # end",
          "case when b then # end",
          "case # when # then # else # end",
          "case when b then # when i > 1 then # else # end",
          "coalesce(#, #)",
          "coalesce(#, #, #)",
          "nullif(#, #)",
          "cast(# as integer)",
          "cast(# as varchar(3))",
          "cast(# as char(4))",
          "cast(# as decimal(5, 1))",
          "cast(# as double)",
          "cast(# as boolean)",
          "cast(# as date)",
          "cast(# as timestamp)",
          "cast(# as interval day)",
          "cast(# as bigint array)",
          "#[#]",
          "array[#, #]",
          "map[#, #]",
          "row(#, #)",
          "extract(year from #)",
          "extract(second from #)",
          "floor(# to month)",
          "ceil(#)",
          "timestampadd(day, #, #)",
          "timestampdiff(month, #, #)",
          "trim(# from #)",
          "substring(# from # for #)",
          "position(# in #)",
          "overlay(# placing # from #)",
          "(#, #) overlaps (#, #)",
          "json_object('k': #)",
          "json_array(#, json_array(#))",
          "json_value(#, '$.a[0]' returning integer)",
          "# is json");

  private final Random random;

  CallGenerator(long seed) {
    this.random = new Random(seed);
  }

  static List<String> functionNames(SqlOperatorTable table) {
    return table.getOperatorList().stream()
        .filter(operator -> operator instanceof SqlFunction && operator.isDeterministic())
        .filter(operator -> !operator.isGroup() && !operator.isGroupAuxiliary())
        .map(SqlOperator::getName)
        .filter(name -> name.matches("[A-Z][A-Z0-9_]*"))
        .distinct()
        .sorted()
        .toList();
  }

  String call(String function) {
    int count = random.nextInt(12) == 0 ? random.nextInt(5) : 1 + random.nextInt(3);
    return fill(function + "(" + String.join(", ", Collections.nCopies(count, "#")) + ")");
  }

  /** Neighbouring operands are mostly of one family, or few calls would be valid. */
  String fill(String form) {
    StringBuilder text = new StringBuilder();
    List<String> pool = pick(POOLS);
    for (char next : form.toCharArray()) {
      if (next == '#') {
        pool = random.nextInt(3) == 0 ? pick(POOLS) : pool;
        text.append(pick(pool));
      } else {
        text.append(next);
      }
    }
    return text.toString();
  }

  private <E> E pick(List<E> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
