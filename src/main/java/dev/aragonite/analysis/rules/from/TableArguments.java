package dev.aragonite.analysis.rules.from;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.rules.NotFound;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.TableArgument;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Scope;
import dev.aragonite.plan.TableFunctionScan;
import dev.aragonite.plan.from.PartitionedTable;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlTableFunction;
import org.apache.calcite.sql.TableCharacteristic;
import org.jspecify.annotations.Nullable;

/** Checks the tables and descriptors that a table function is given. */
final class TableArguments {
  private TableArguments() {}

  /** The scan with each descriptor's columns spelled as its table spells them. */
  static LogicalPlan checked(TableFunctionScan scan, AnalysisContext context) {
    List<Expression> arguments = new ArrayList<>(scan.expressions());
    boolean hasRowTable = false;
    for (int i = 0; i < arguments.size(); i++) {
      if (!(arguments.get(i) instanceof TableArgument argument)) {
        continue;
      } else if (argument.form() == TableArgument.Form.DESCRIPTOR) {
        arguments.set(i, described(argument, scan.describedBy(i), context));
      }
      TableCharacteristic table = ((SqlTableFunction) scan.function()).tableCharacteristic(i);
      if (argument.input() < 0
          || (table != null && table.semantics == TableCharacteristic.Semantics.SET)) {
        continue;
      } else if (scan.children().get(argument.input()) instanceof PartitionedTable partitioned) {
        context.report(
            ErrorClass.INVALID_CALL.at(
                partitioned.origin(),
                scan.function().getName(),
                "takes this table row by row, so it cannot have PARTITION BY or ORDER BY"));
      } else if (table != null && hasRowTable) {
        context.report(
            ErrorClass.INVALID_CALL.at(
                argument.origin(),
                scan.function().getName(),
                "cannot take more than one table row by row"));
      }
      hasRowTable |= table != null;
    }
    for (LogicalPlan table : scan.children()) {
      if (table instanceof PartitionedTable) {
        table.expressions().forEach(key -> requireColumn(key, context));
      }
    }
    return scan.withExpressions(arguments);
  }

  private static void requireColumn(Expression key, AnalysisContext context) {
    if (!((key instanceof SortOrder order ? order.child() : key) instanceof AttributeReference)) {
      context.report(
          ErrorClass.UNSUPPORTED_FEATURE.at(key.origin(), "Here, a key that is not a column"));
    }
  }

  private static Expression described(
      TableArgument descriptor, @Nullable LogicalPlan table, AnalysisContext context) {
    Scope scope = table == null ? Scope.EMPTY : Scope.of(List.of(), table.output());
    List<String> names = new ArrayList<>();
    for (String written : descriptor.columns()) {
      UnresolvedAttribute name =
          new UnresolvedAttribute(descriptor.origin(), List.of(written), true);
      Expression column = context.binder().bind(name, scope);
      if (!(column instanceof Attribute found)) {
        return column == null
            ? context.reject(NotFound.column(name, scope, context))
            : context.reported(column);
      }
      names.add(found.name());
    }
    return new TableArgument(
        descriptor.origin(), descriptor.form(), -1, names, descriptor.dataType());
  }
}
