package dev.aragonite.analysis.rules.aggregate;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.CommonColumns;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.Expand;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.unresolved.UnresolvedUnpivot;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;

/**
 * Rewrites UNPIVOT as an Expand with a row for each group of columns.
 *
 * <pre>
 * UnresolvedUnpivot [v] [k] [(a#2), (), (b#3), ()]  =>  Project [id#1, k#4, v#5]
 * +- TableScan t [id#1, a#2, b#3]                       +- Expand [k#4, v#5] [['a', a#2], ['b', b#3]]
 * </pre>
 */
public final class ResolveUnpivot extends AnalyzerRule<UnresolvedUnpivot> {
  public ResolveUnpivot() {
    super(UnresolvedUnpivot.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedUnpivot unpivot, AnalysisContext context) {
    if (!unpivot.expressionsResolved()) {
      return unpivot;
    }
    List<Expression> kept = ResolvePivot.unread(unpivot);
    if (unpivot.holds(NodeKind.ERROR) || !isValid(unpivot, kept, context)) {
      return ErrorPlan.replacing(unpivot, null);
    }
    List<List<Expression>> rows = new ArrayList<>();
    for (int group = 0; group < unpivot.groupCount(); group++) {
      rows.add(
          new ArrayList<>(
              Nodes.concat(labels(unpivot, group, context), unpivot.columnsOf(group).children())));
    }
    List<Attribute> columns = new ArrayList<>();
    for (String name : Nodes.concat(unpivot.axes(), unpivot.measures())) {
      int position = columns.size();
      RelDataType type =
          CommonColumns.strictTypeOf(
              "UNPIVOT", position, Lists.transform(rows, row -> row.get(position)), context);
      if (Types.isError(type)) {
        return ErrorPlan.replacing(unpivot, null);
      }
      rows.forEach(row -> row.set(position, context.typeChecker().coerce(row.get(position), type)));
      columns.add(
          AttributeReference.of(
              name,
              position < unpivot.axes().size()
                  ? type
                  : context.types().withNullability(type, true)));
    }
    LogicalPlan expanded =
        new Expand(
            unpivot.origin(),
            rows.stream().flatMap(List::stream).toList(),
            columns,
            unpivot.child());
    List<Expression> items = new ArrayList<>(Nodes.concat(kept, columns));
    if (!unpivot.includesNulls()) {
      List<Attribute> measures = Util.last(columns, unpivot.measures().size());
      expanded = new Filter(unpivot.origin(), anyValue(unpivot.origin(), measures), expanded);
      if (measures.size() == 1) {
        Attribute only = measures.get(0);
        items.set(
            items.size() - 1,
            Alias.of(
                context
                    .typeChecker()
                    .convert(only, context.types().withNullability(only.dataType(), false)),
                only.name()));
      }
    }
    return ResolvePivot.underItsName(unpivot, new Project(unpivot.origin(), items, expanded));
  }

  private static Expression anyValue(Origin origin, List<Attribute> measures) {
    List<Expression> tests =
        measures.stream()
            .<Expression>map(
                measure -> UnresolvedFunction.of(origin, SqlStdOperatorTable.IS_NOT_NULL, measure))
            .toList();
    return tests.size() == 1
        ? tests.get(0)
        : UnresolvedFunction.of(origin, SqlStdOperatorTable.OR, tests);
  }

  private static List<Expression> labels(
      UnresolvedUnpivot unpivot, int group, AnalysisContext context) {
    List<Expression> given = unpivot.labelsOf(group).children();
    if (!given.isEmpty()) {
      return given;
    }
    String name =
        unpivot.columnsOf(group).children().stream()
            .map(Expression::prettyString)
            .collect(Collectors.joining("_"));
    RelDataType type = context.types().factory().createSqlType(SqlTypeName.VARCHAR, name.length());
    return Collections.nCopies(
        unpivot.axes().size(),
        context.typeChecker().coerce(Literal.of(name, context.types()), type));
  }

  private static boolean isValid(
      UnresolvedUnpivot unpivot, List<Expression> kept, AnalysisContext context) {
    List<Diagnostic> errors = new ArrayList<>();
    for (int group = 0; group < unpivot.groupCount(); group++) {
      Expression columns = unpivot.columnsOf(group);
      Expression labels = unpivot.labelsOf(group);
      if (columns.children().size() != unpivot.measures().size()) {
        errors.add(
            ErrorClass.COLUMN_COUNT_MISMATCH.at(
                columns.origin(), "UNPIVOT", unpivot.measures().size(), columns.children().size()));
      } else if (!labels.children().isEmpty()
          && labels.children().size() != unpivot.axes().size()) {
        errors.add(
            ErrorClass.COLUMN_COUNT_MISMATCH.at(
                labels.origin(), "UNPIVOT", unpivot.axes().size(), labels.children().size()));
      } else if (!labels.foldable()) {
        errors.add(
            ErrorClass.INVALID_PIVOT.at(
                labels.origin(), "The labels of UNPIVOT must be constants"));
      }
    }
    Set<String> names = new HashSet<>();
    kept.forEach(column -> names.add(context.resolver().key(((Attribute) column).name())));
    for (String name : Nodes.concat(unpivot.measures(), unpivot.axes())) {
      if (!names.add(context.resolver().key(name))
          && !context.config().has(Feature.REPEATED_COLUMN_NAMES)) {
        errors.add(ErrorClass.DUPLICATE_COLUMN_NAME.at(unpivot.origin(), name, "UNPIVOT"));
      }
    }
    errors.forEach(context::report);
    return errors.isEmpty();
  }
}
