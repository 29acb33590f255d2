package dev.aragonite.calcite.parse;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChainGroupingTest {
  private static final List<String> TERMS =
      List.of(
          "a = 1",
          "not b",
          "a between 1 and 2",
          "c like 'x or y and z'",
          "(a or b)",
          "\"x or\" is null",
          "m[1] > 2",
          "a between case when p and q then 1 end and 5",
          "case when p or q then r or s else t end",
          "f(a or b, c and d)",
          "a is not distinct from b",
          "exists (select p or q from t where r or s)",
          "a /* or */ < 3",
          "b -- and\n");
  private static final List<String> BLANKS = List.of(" ", " ", "\n", "\r\n", "\t", "\r", "/**/");

  private static String chain(Random random, int length, double shareOfOr) {
    StringBuilder chain = new StringBuilder("z");
    for (int i = 0; i < length; i++) {
      chain.append(BLANKS.get(random.nextInt(BLANKS.size())));
      chain.append(random.nextDouble() < shareOfOr ? "or" : "AND");
      chain.append(BLANKS.get(random.nextInt(BLANKS.size())));
      // Terms with FROM end a run, so they are rare.
      String term = TERMS.get(random.nextInt(TERMS.size()));
      chain.append(term.contains("distinct") && random.nextInt(10) > 0 ? "y" : term);
    }
    return chain.toString();
  }

  /** The tree with nested ANDs and ORs merged, and the place of each name. */
  private static String flat(SqlNode node, SqlKind parent) {
    if (node instanceof SqlNodeList list) {
      return list.stream().map(item -> flat(item, null)).toList().toString();
    }
    if (!(node instanceof SqlCall call)) {
      return node instanceof SqlIdentifier
          ? node + "@" + node.getParserPosition()
          : String.valueOf(node);
    }
    String operands =
        call.getOperandList().stream()
            .map(operand -> flat(operand, call.getKind()))
            .collect(Collectors.joining(","));
    boolean merged = call.getKind() == parent && (parent == SqlKind.AND || parent == SqlKind.OR);
    return merged ? operands : call.getOperator() + "(" + operands + ")";
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.02, 0.5, 1})
  void keepsTheMeaningAndEveryPosition(double shareOfOr) throws SqlParseException {
    Random random = new Random(7);
    for (SqlParser.Config config :
        List.of(
            SqlParser.config(), SqlParser.config().withParserFactory(SqlBabelParserImpl.FACTORY))) {
      Object[] chains = Stream.generate(() -> chain(random, 70, shareOfOr)).limit(8).toArray();
      String sql =
          "select %s, case when %s then %s end from t join u on %s where %s group by %s having %s order by %s"
              .formatted(chains);
      String grouped = ChainGrouping.apply(sql, config);
      assertThat(grouped, not(sql));
      assertThat(
          flat(SqlParser.create(grouped, config).parseStmt(), null),
          is(flat(SqlParser.create(sql, config).parseStmt(), null)));
    }
  }
}
