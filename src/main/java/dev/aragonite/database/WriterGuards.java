package dev.aragonite.database;

import dev.aragonite.calcite.rewrite.Plans;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.adapter.jdbc.JdbcRules;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlCovarAggFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/** Adjusts a node so that the SQL that Calcite's JDBC adapter writes for it means the same. */
final class WriterGuards {
  private WriterGuards() {}

  static RelNode apply(RelNode node) {
    RelNode guarded = node.accept(new ExpressionGuards(node.getCluster().getRexBuilder()));
    if (mustNotMergeWithInput(guarded)) {
      guarded = Plans.mapInputs(guarded, WriterGuards::asDerivedTable);
    }
    if (guarded instanceof SetOp) {
      return Plans.mapInputs(guarded, input -> input instanceof Join ? selectEach(input) : input);
    }
    return guarded instanceof Project project ? withUnambiguousNames(project) : guarded;
  }

  /**
   * A FILTER is lost where PostgreSQL's dialect respells a boolean MIN or MAX, and where a function
   * of pairs is written as sums.
   */
  static boolean isMiswritten(RelNode node) {
    return node instanceof Aggregate aggregate
        && aggregate.getAggCallList().stream()
            .filter(AggregateCall::hasFilter)
            .anyMatch(
                call ->
                    SqlTypeUtil.isBoolean(call.getType())
                        || call.getAggregation() instanceof SqlCovarAggFunction);
  }

  /** The writer pastes the input's expressions into the node's clauses, valid there or not. */
  private static boolean mustNotMergeWithInput(RelNode node) {
    if (node.getInputs().size() != 1 || !(node.getInput(0) instanceof Project input)) {
      return node instanceof Aggregate && isGrouped(node.getInput(0));
    }
    if (!input.getProjects().stream().allMatch(RexUtil::isDeterministic)) {
      return true;
    } else if (node instanceof Aggregate aggregate) {
      return input.containsOver()
          || isGrouped(input)
          || computesAny(input, aggregate.getGroupSet());
    } else if (node instanceof Sort sort) {
      return computesAny(input, sort.getCollation().getKeys());
    }
    return node instanceof Project project
        && project.containsOver()
        && computesAny(input, RelOptUtil.InputFinder.bits(project.getProjects(), null));
  }

  /** A key may be a constant, which SQL takes for a position, or hold a parameter. */
  private static boolean computesAny(Project project, Iterable<Integer> columns) {
    for (int column : columns) {
      if (!(project.getProjects().get(column) instanceof RexInputRef)
          || (project.getInput() instanceof Project below
              && computesAny(
                  below, List.of(((RexInputRef) project.getProjects().get(column)).getIndex())))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isGrouped(RelNode node) {
    return node instanceof Aggregate
        || ((node instanceof Project || node instanceof Filter) && isGrouped(node.getInput(0)));
  }

  /** A WHERE cannot follow a select list, so one that is always true starts a new SELECT. */
  private static RelNode asDerivedTable(RelNode input) {
    RelOptCluster cluster = input.getCluster();
    RelNode selected = input instanceof Project ? input : selectEach(input);
    RexNode one = cluster.getRexBuilder().makeExactLiteral(BigDecimal.ONE);
    return new JdbcRules.JdbcFilter(
        cluster,
        input.getTraitSet(),
        selected,
        cluster.getRexBuilder().makeCall(SqlStdOperatorTable.EQUALS, one, one));
  }

  /**
   * Names every column anew, as {@code SELECT *} would repeat the names that a join's sides share.
   */
  private static RelNode selectEach(RelNode input) {
    RelDataTypeFactory.Builder row = input.getCluster().getTypeFactory().builder();
    input
        .getRowType()
        .getFieldList()
        .forEach(field -> row.add(field.getName() + "_", field.getType()));
    return new JdbcRules.JdbcProject(
        input.getCluster(), input.getTraitSet(), input, Plans.columns(input), row.build());
  }

  /** Many databases ignore case even in quotes, and ORDER BY prefers an alias to a column. */
  private static RelNode withUnambiguousNames(Project project) {
    List<String> inputNames = project.getInput().getRowType().getFieldNames();
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    taken.addAll(inputNames);
    Set<String> passedOn = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    RelDataTypeFactory.Builder row = project.getCluster().getTypeFactory().builder();
    for (RelDataTypeField field : project.getRowType().getFieldList()) {
      String name =
          project.getProjects().get(field.getIndex()) instanceof RexInputRef column
                  && passedOn.add(inputNames.get(column.getIndex()))
              ? inputNames.get(column.getIndex())
              : SqlValidatorUtil.uniquify(field.getName(), taken, SqlValidatorUtil.EXPR_SUGGESTER);
      row.add(name, field.getType());
    }
    return project.copy(
        project.getTraitSet(), project.getInput(), project.getProjects(), row.build());
  }
}
