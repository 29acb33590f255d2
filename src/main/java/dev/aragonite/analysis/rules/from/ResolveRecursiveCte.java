package dev.aragonite.analysis.rules.from;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Budget;
import dev.aragonite.analysis.rules.CommonColumns;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.RecursiveUnion;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Finds column types that hold the rows of every round. The step is typed over the seed's types,
 * and again over wider ones for as long as it gives wider values than it reads.
 *
 * <pre>
 * RecursiveUnion ALL []                 RecursiveUnion ALL [n#3]
 * +- Project [1 AS n#1]          =>     +- Project [1 AS n#1]
 * +- 'Project ['n + 1]                  +- Project [(n#2 + 1) AS EXPR$0#4]
 * </pre>
 */
public final class ResolveRecursiveCte extends AnalyzerRule<RecursiveUnion> {
  /** A decimal gains a digit in every round, until it is as wide as the type system allows. */
  private static final int MAX_WIDENINGS = 64;

  public ResolveRecursiveCte() {
    super(RecursiveUnion.class);
  }

  @Override
  protected LogicalPlan apply(RecursiveUnion union, AnalysisContext context) {
    if (union.resolved()) {
      return union;
    }
    List<Attribute> columns = union.left().output().stream().map(Attribute::newInstance).toList();
    for (int round = 0; round < MAX_WIDENINGS; round++) {
      context.spend(Budget.RETYPED_STEPS, union.origin());
      context.defineCte(union.cte(), columns);
      LogicalPlan step = context.resolve(union.right());
      List<Attribute> common = CommonColumns.of("UNION", List.of(union.left(), step), context);
      if (common == null) {
        return ErrorPlan.replacing(union, null);
      }
      List<Attribute> wider = widen(columns, common, round > 0, context);
      if (Nodes.identical(wider, columns)) {
        return new RecursiveUnion(
            union.origin(),
            union.cte(),
            union.isAll(),
            CommonColumns.castBranch(union.left(), columns, context),
            CommonColumns.castBranch(step, columns, context),
            columns);
      }
      columns = wider;
    }
    return context.reject(
        union,
        ErrorClass.INVALID_RECURSION,
        union.cte().name(),
        "has a column whose type keeps growing");
  }

  private static List<Attribute> widen(
      List<Attribute> columns, List<Attribute> needed, boolean again, AnalysisContext context) {
    List<Attribute> wider = new ArrayList<>();
    for (Attribute column : columns) {
      RelDataType before = column.dataType();
      RelDataType type = needed.get(wider.size()).dataType();
      RelDataType both =
          Types.isError(type) ? before : context.typeChecker().commonType(List.of(before, type));
      if (both == null || both.equals(before)) {
        wider.add(column);
        continue;
      }
      if (again && SqlTypeUtil.isCharacter(both) && both.getPrecision() != before.getPrecision()) {
        both =
            context
                .types()
                .withNullability(
                    context.types().factory().createSqlType(SqlTypeName.VARCHAR),
                    both.isNullable());
      }
      wider.add(AttributeReference.of(column.name(), both));
    }
    return wider;
  }
}
