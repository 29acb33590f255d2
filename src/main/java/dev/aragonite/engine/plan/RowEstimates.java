package dev.aragonite.engine.plan;

import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinInfo;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.metadata.RelMdUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Rough row counts for ordering joins. Calcite's metadata takes every equality to keep 15% of all
 * pairs of rows, which makes each join look explosive, and compiles its handlers on first use.
 */
final class RowEstimates {
  private static final double ENDLESS = 1e15;
  private static final double UNKNOWN = 100;
  private static final double ROWS_IN_A_GROUP = 4;

  private RowEstimates() {}

  static double rows(RelNode node) {
    return Math.max(1, estimate(node));
  }

  private static double estimate(RelNode node) {
    if (node instanceof TableScan scan) {
      return scan.getTable().getQualifiedName().contains("(STREAM)")
          ? ENDLESS
          : scan.getTable().getRowCount();
    } else if (node instanceof Values values) {
      return values.getTuples().size();
    } else if (node instanceof SharedInput shared) {
      return shared.segment().rows();
    } else if (node instanceof Filter filter) {
      return rows(filter.getInput()) * RelMdUtil.guessSelectivity(filter.getCondition());
    } else if (node instanceof Aggregate aggregate) {
      return aggregate.getGroupCount() == 0 ? 1 : rows(aggregate.getInput()) / ROWS_IN_A_GROUP;
    } else if (node instanceof Join join) {
      return joinRows(join);
    } else if (node instanceof Union union) {
      return union.getInputs().stream().mapToDouble(RowEstimates::rows).sum();
    }
    return node.getInputs().isEmpty() ? UNKNOWN : rows(node.getInput(0));
  }

  private static double joinRows(Join join) {
    double left = rows(join.getLeft());
    if (!join.getJoinType().projectsRight()) {
      return left / 2;
    }
    double right = rows(join.getRight());
    JoinInfo info = join.analyzeCondition();
    if (info.leftKeys.isEmpty()) {
      return left * right;
    }
    Source one = source(join.getLeft(), info.leftKeys.get(0), left);
    Source other = source(join.getRight(), info.rightKeys.get(0), right);
    double keys = Math.max(Math.min(one.rows, other.rows), Math.max(one.keys, other.keys));
    double matches = left * right / keys;
    return join.getJoinType() == JoinRelType.INNER ? matches : Math.max(left, matches);
  }

  /**
   * The table that a column comes from, before any filter.
   *
   * @param keys its number of rows if it declares the column unique, else 1
   */
  record Source(double rows, double keys) {}

  static Source source(RelNode node, int column) {
    return source(node, column, rows(node));
  }

  private static Source source(RelNode node, int column, double otherwise) {
    if (node instanceof Project project) {
      int read = RelOptUtil.InputFinder.bits(project.getProjects().get(column)).nextSetBit(0);
      return read < 0 ? new Source(otherwise, 1) : source(project.getInput(), read, otherwise);
    } else if (node instanceof Aggregate aggregate && column < aggregate.getGroupCount()) {
      return source(aggregate.getInput(), aggregate.getGroupSet().nth(column), otherwise);
    } else if (node instanceof Join join) {
      int leftWidth = join.getLeft().getRowType().getFieldCount();
      return column < leftWidth
          ? source(join.getLeft(), column, otherwise)
          : source(join.getRight(), column - leftWidth, otherwise);
    } else if (node instanceof SharedInput shared) {
      return source(shared.segment().plan(), column, otherwise);
    } else if (node instanceof Filter || node instanceof Sort || node instanceof SetOp) {
      return source(node.getInput(0), column, otherwise);
    } else if (node instanceof TableScan scan) {
      boolean unique = scan.getTable().isKey(ImmutableBitSet.of(column));
      return new Source(rows(scan), unique ? rows(scan) : 1);
    }
    return new Source(otherwise, 1);
  }
}
