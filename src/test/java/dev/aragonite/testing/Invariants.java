package dev.aragonite.testing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Phase;
import dev.aragonite.analysis.RuleSet;
import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.AnalysisException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** What must not bear on the plan of a statement, nor on its errors. */
public final class Invariants {
  private Invariants() {}

  /**
   * Neither the positions in the parse tree nor the order of the Resolution batch matter. Erases
   * the positions.
   */
  public static void assertHold(QueryConverter converter, SqlNode statement) {
    String expected = outcome(converter, statement);
    for (int seed = 0; seed < 4; seed++) {
      int order = seed;
      QueryConverter reordered =
          converter.toBuilder().rules(rules -> reordered(rules, order)).build();
      assertThat("order " + seed + " of " + statement, outcome(reordered, statement), is(expected));
    }
    erasePositions(statement);
    assertThat("without positions: " + statement, outcome(converter, statement), is(expected));
  }

  /** Reversed for the seed 0, and otherwise shuffled. */
  private static RuleSet reordered(RuleSet rules, int seed) {
    var order =
        new ArrayList<>(Lists.reverse(rules.batches().get(Phase.RESOLUTION.ordinal()).rules()));
    if (seed > 0) {
      Collections.shuffle(order, new Random(seed));
    }
    RuleSet result = rules;
    for (var rule : order) {
      result = result.without(rule.name()).withRule(Phase.RESOLUTION, (AnalyzerRule<?>) rule);
    }
    return result;
  }

  private static String outcome(QueryConverter converter, SqlNode statement) {
    try {
      AnalyzedQuery query = converter.analyze(statement);
      return query.plan().treeString() + query.fieldOrigins();
    } catch (AnalysisException e) {
      return e.diagnostics().stream()
          .map(error -> error.message())
          .distinct()
          .sorted()
          .toList()
          .toString();
    }
  }

  /** In place, as a copy would not share the nodes that the parser shares. */
  private static void erasePositions(@Nullable SqlNode node) {
    if (node == null) {
      return;
    }
    try {
      Field position = SqlNode.class.getDeclaredField("pos");
      position.setAccessible(true);
      position.set(
          node, node.getParserPosition().isQuoted() ? SqlParserPos.QUOTED_ZERO : SqlParserPos.ZERO);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("SqlNode has no position", e);
    }
    List<SqlNode> parts =
        node instanceof SqlCall call
            ? call.getOperandList()
            : node instanceof SqlNodeList list ? list : List.of();
    parts.forEach(Invariants::erasePositions);
  }
}
