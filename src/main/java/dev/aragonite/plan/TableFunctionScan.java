package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NameIndex;
import dev.aragonite.expression.TableArgument;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlWindowTableFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table function. The expressions are its arguments, in the order of its parameters,
 * and the children are the tables and cursors among them.
 */
public final class TableFunctionScan extends LogicalPlan {
  private final SqlOperator function;
  private final List<String> name;
  private final @Nullable Type elementType;
  private final List<Attribute> columns;

  /**
   * Makes the operator.
   *
   * @param name the function's qualified name
   * @param elementType the Java type of a user's function's rows
   */
  public TableFunctionScan(
      Origin origin,
      SqlOperator function,
      List<String> name,
      List<Expression> arguments,
      List<LogicalPlan> inputs,
      @Nullable Type elementType,
      List<Attribute> columns) {
    super(
        origin,
        arguments,
        inputs,
        NodeKind.IMPLICIT_NAMES.bit()
            | (function.isDeterministic() ? 0 : NodeKind.NONDETERMINISTIC.bit()));
    this.function = function;
    this.name = name;
    this.elementType = elementType;
    this.columns = columns;
  }

  public SqlOperator function() {
    return function;
  }

  public @Nullable Type elementType() {
    return elementType;
  }

  /** The table whose columns a DESCRIPTOR among the arguments names: the last one before it. */
  public @Nullable LogicalPlan describedBy(int argument) {
    for (int i = argument - 1; i >= 0; i--) {
      if (expressions().get(i) instanceof TableArgument table && table.input() >= 0) {
        return children().get(table.input());
      }
    }
    return children().isEmpty() ? null : children().get(0);
  }

  /**
   * A window function hands its table's columns on, and cuts its windows from the described ones.
   */
  @Override
  public Map<Attribute, List<Expression>> generatedColumns() {
    List<Expression> inputs = new ArrayList<>();
    children().forEach(child -> inputs.addAll(child.output()));
    boolean windows = function instanceof SqlWindowTableFunction;
    List<Expression> sources = new ArrayList<>(expressions());
    for (Expression input : inputs) {
      if (!windows
          || expressions().stream()
              .anyMatch(
                  argument ->
                      argument instanceof TableArgument table
                          && table.columns().contains(((Attribute) input).name()))) {
        sources.add(input);
      }
    }
    Map<Attribute, List<Expression>> generated = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      generated.put(
          columns.get(i), windows && i < inputs.size() ? List.of(inputs.get(i)) : sources);
    }
    return generated;
  }

  @Override
  public Scope inputScope() {
    return Scope.EMPTY;
  }

  @Override
  protected Scope deriveScope() {
    return Scope.of(
        new ScopedRelation(List.of(), columns, NameIndex.of(columns), Set.of(), null, this));
  }

  @Override
  protected List<Attribute> deriveOutput() {
    return columns;
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, List<LogicalPlan> newChildren) {
    return new TableFunctionScan(
        origin(), function, name, newExpressions, newChildren, elementType, columns);
  }

  @Override
  protected List<?> details() {
    return List.of(String.join(".", name), columns);
  }
}
