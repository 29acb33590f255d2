package dev.aragonite.analysis.rules.check;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.StatementRule;
import dev.aragonite.analysis.rules.ColumnSource;
import dev.aragonite.analysis.rules.Monotonicity;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.from.Delta;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.tree.NodeKind;
import java.util.IdentityHashMap;
import org.apache.calcite.sql.validate.SqlModality;
import org.apache.calcite.sql.validate.SqlMonotonicity;
import org.apache.calcite.sql.validate.SqlValidatorTable;
import org.apache.calcite.util.Util;

/**
 * Requires of SELECT STREAM a stream to read, and groups and orders that come to an end as time
 * passes; and of any other query that it reads no table that is only a stream.
 */
public final class CheckStreams extends StatementRule {
  public CheckStreams() {
    super(NodeKind.STREAM);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan statement, AnalysisContext context) {
    if (context.config().validator().embeddedQuery()) {
      return statement;
    }
    Walk check = new Walk(context, new IdentityHashMap<>());
    if (statement instanceof Delta delta) {
      if (!check.isStream(delta.child(), true)) {
        context.report(
            ErrorClass.INVALID_STREAM.at(
                delta.origin(), "SELECT STREAM needs a stream in its FROM clause"));
      }
    } else {
      check.isStream(statement, false);
    }
    return statement;
  }

  private record Walk(AnalysisContext context, IdentityHashMap<LogicalPlan, Boolean> definitions) {

    private boolean isStream(LogicalPlan plan, boolean streaming) {
      LogicalPlan definition = ColumnSource.definitionOf(plan, context);
      if (definition != null) {
        Boolean known = definitions.get(definition);
        if (known == null) {
          known = isStream(definition, streaming);
          definitions.put(definition, known);
        }
        return known;
      } else if (plan instanceof TableScan scan) {
        return isStream(scan, streaming);
      } else if (plan instanceof With with) {
        return isStream(with.body(), streaming);
      } else if (!streaming
          && !(plan instanceof UnaryPlan || plan instanceof Join || plan instanceof SetOperation)) {
        // A table function decides for itself what it makes of a stream.
        return false;
      }
      int streams = 0;
      for (LogicalPlan child : plan.children()) {
        streams += isStream(child, streaming) ? 1 : 0;
      }
      if (streaming && streams > 0) {
        checkProgress(plan);
      }
      return plan instanceof SetOperation ? streams == plan.children().size() : streams > 0;
    }

    private boolean isStream(TableScan scan, boolean streaming) {
      SqlValidatorTable table = scan.table().unwrap(SqlValidatorTable.class);
      if (table != null && !streaming && !table.supportsModality(SqlModality.RELATION)) {
        context.report(
            ErrorClass.WRONG_KIND_OF_TABLE.at(
                scan.origin(),
                Util.last(scan.name()),
                "is a stream, which only SELECT STREAM can read"));
      }
      return table != null && table.supportsModality(SqlModality.STREAM);
    }

    private void checkProgress(LogicalPlan plan) {
      if (plan instanceof Aggregate aggregate
          && aggregate.keys().stream()
              .allMatch(
                  key ->
                      Monotonicity.of(Alias.strip(key), aggregate.child(), context).mayRepeat())) {

        context.report(
            ErrorClass.INVALID_STREAM.at(
                aggregate.origin(),
                "Grouping a stream needs a key that only grows or only shrinks"));
      } else if (plan instanceof Sort sort && !sort.order().isEmpty()) {
        SortOrder first = (SortOrder) sort.order().get(0);
        SqlMonotonicity order = Monotonicity.of(first.child(), sort.child(), context);
        if (order.mayRepeat()
            || order == SqlMonotonicity.MONOTONIC
            || order.isDecreasing() != first.isDescending()) {
          context.report(
              ErrorClass.INVALID_STREAM.at(
                  first.origin(),
                  "The first sort key of a stream must follow the order in which its rows arrive"));
        }
      }
    }
  }
}
