package dev.aragonite.calcite.unparse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.rules.ProjectRemoveRule;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Marks an input that has to be written as a table with an alias of its own. Calcite's writer
 * merges operators into one SELECT and drops qualifiers, which lets an inner table capture an outer
 * reference, or puts a window or aggregate call inside an aggregate.
 */
public final class DerivedTable extends SingleRel {
  private DerivedTable(RelNode input) {
    super(input.getCluster(), input.getTraitSet(), input);
  }

  /** The plan with each input marked that needs it. */
  static RelNode markInputs(RelNode rel) {
    SubqueryMarker subqueries = new SubqueryMarker();
    RelNode owner =
        (rel instanceof Project
                ? rel.accept(new VarcharKeeper(rel.getCluster().getRexBuilder()))
                : rel)
            .accept(subqueries);
    List<RelNode> inputs = new ArrayList<>();
    for (RelNode input : owner.getInputs()) {
      boolean isReadFromInside =
          subqueries.found || (owner instanceof Correlate && inputs.isEmpty());
      boolean mustNotMerge =
          owner instanceof Aggregate
              ? isGrouped(input) || computesLate(input)
              : !(owner instanceof Sort || owner instanceof SetOp) && computesLate(input);
      boolean isStarOverJoin =
          owner instanceof Project project
              && ProjectRemoveRule.isTrivial(project)
              && isJoined(input);
      RelNode marked = markInputs(input);
      inputs.add(
          isReadFromInside || mustNotMerge || isStarOverJoin
              ? new DerivedTable(withPlainNames(marked))
              : marked);
    }
    return inputs.isEmpty() ? owner : owner.copy(owner.getTraitSet(), inputs);
  }

  private static boolean isJoined(RelNode rel) {
    return rel instanceof BiRel
        || ((rel instanceof Filter || rel instanceof Sort) && isJoined(rel.getInput(0)));
  }

  private static boolean isGrouped(RelNode rel) {
    return rel instanceof Aggregate
        || ((rel instanceof Project || rel instanceof Filter) && isGrouped(rel.getInput(0)));
  }

  private static boolean computesLate(RelNode rel) {
    return rel instanceof Correlate
        || (rel instanceof Project project
            && (project.containsOver() || RexUtil.SubQueryFinder.containsSubQuery(project)));
  }

  /** A join's repeated names are numbered in its row type, but not in {@code SELECT *}. */
  private static RelNode withPlainNames(RelNode rel) {
    if (rel instanceof TableScan || rel instanceof Project) {
      return rel;
    }
    List<String> names = rel.getRowType().getFieldNames().stream().map(name -> name + "_").toList();
    return LogicalProject.create(
        rel,
        List.of(),
        rel.getCluster().getRexBuilder().identityProjects(rel.getRowType()),
        names,
        Set.of());
  }

  /** A bare string literal is a CHAR, which a union would pad. */
  private static final class VarcharKeeper extends RexShuttle {
    private final RexBuilder builder;

    VarcharKeeper(RexBuilder builder) {
      this.builder = builder;
    }

    @Override
    public RexNode visitLiteral(RexLiteral literal) {
      return literal.getTypeName() == SqlTypeName.CHAR
              && literal.getType().getSqlTypeName() == SqlTypeName.VARCHAR
          ? builder.makeAbstractCast(literal.getType(), literal, false)
          : literal;
    }
  }

  private static final class SubqueryMarker extends RexShuttle {
    private boolean found;

    @Override
    public RexNode visitSubQuery(RexSubQuery subquery) {
      found = true;
      return ((RexSubQuery) super.visitSubQuery(subquery)).clone(markInputs(subquery.rel));
    }
  }
}
