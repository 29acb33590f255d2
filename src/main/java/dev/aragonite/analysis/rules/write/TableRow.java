package dev.aragonite.analysis.rules.write;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.TableScan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.schema.ColumnStrategy;
import org.jspecify.annotations.Nullable;

/**
 * The values of one row of a table: those that it is given, and the table's defaults and generated
 * values.
 */
final class TableRow {
  private final TableScan scan;
  private final Origin origin;
  private final AnalysisContext context;
  private final Map<Integer, Expression> values = new HashMap<>();
  private final Set<Integer> underway = new HashSet<>();

  TableRow(TableScan scan, Origin origin, AnalysisContext context) {
    this.scan = scan;
    this.origin = origin;
    this.context = context;
  }

  void set(int ordinal, Expression value) {
    values.put(ordinal, value);
  }

  Expression valueOf(int ordinal) {
    Expression value = values.get(ordinal);
    if (value == null) {
      value = derive(ordinal);
      values.put(ordinal, value);
    }
    return value;
  }

  /** The columns that the table stores, which is all but the virtual ones. */
  List<Alias> storedColumns() {
    List<ColumnStrategy> strategies = scan.table().getColumnStrategies();
    return IntStream.range(0, strategies.size())
        .filter(ordinal -> strategies.get(ordinal) != ColumnStrategy.VIRTUAL)
        .mapToObj(ordinal -> Alias.of(valueOf(ordinal), scan.output().get(ordinal).name()))
        .toList();
  }

  /** An expression over the table's columns as one over this row's values. */
  Expression substitute(Expression expression) {
    return expression.transformUp(
        NodeKind.ATTRIBUTE.bit(),
        node -> {
          if (!(node instanceof Attribute column)) {
            return node;
          }
          Expression value = valueOf(scan.positionOf(column.exprId()));
          if (!value.deterministic()) {
            return context.reject(
                ErrorClass.UNSUPPORTED_FEATURE.at(
                    origin,
                    "Generating a column from a nondeterministic value of '"
                        + column.name()
                        + "'"));
          }
          return Types.isError(value.dataType())
              ? value
              : context.typeChecker().convert(value, column.dataType());
        });
  }

  private Expression derive(int ordinal) {
    Attribute column = scan.output().get(ordinal);
    if (scan.table().getColumnStrategies().get(ordinal) == ColumnStrategy.NOT_NULLABLE) {
      return missing(column);
    } else if (!underway.add(ordinal)) {
      return context.reject(
          ErrorClass.UNSUPPORTED_FEATURE.at(
              origin, "Generating column '" + column.name() + "' from itself"));
    }
    Expression definition;
    try {
      definition =
          context
              .catalog()
              .columnDefaults()
              .valueOf(scan.table(), ordinal, value -> resolve(value, scan));
    } catch (AnalysisException e) {
      // A table may find out only now that it has nothing for the column.
      if (e.diagnostics().get(0).errorClass() == ErrorClass.NULL_NOT_ALLOWED) {
        return missing(column);
      }
      throw e;
    }
    Expression value = resolve(substitute(definition), null).withOrigin(origin);
    // A table may say that it has a default, and yet leave the value to its own storage.
    return value instanceof Literal literal && literal.value() == null
        ? Literal.nullOf(column.dataType(), context.types())
        : Assignments.fit(value, column, false, context);
  }

  private Expression missing(Attribute column) {
    return context.reject(
        ErrorClass.NULL_NOT_ALLOWED
            .at(origin, column.name())
            .withHelp("It has no default, so it must be given a value."));
  }

  private Expression resolve(Expression value, @Nullable LogicalPlan input) {
    return value.resolved()
        ? value
        : Alias.strip(
            SelectBlock.resolveOver(
                    input == null ? new OneRowRelation(origin) : input,
                    List.of(Alias.of(value, "$default")),
                    context)
                .items()
                .get(0));
  }
}
