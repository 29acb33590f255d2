package dev.aragonite.calcite.translate;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedArgument;
import dev.aragonite.expression.TableArgument;
import dev.aragonite.expression.unresolved.Malformed;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.from.PartitionedTable;
import dev.aragonite.plan.unresolved.UnresolvedTableFunction;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Translates {@code TABLE(f(...))}: the queries among the arguments become the operator's children.
 */
final class TableFunctionTranslator {
  private final Translation translation;
  private final List<LogicalPlan> inputs = new ArrayList<>();

  TableFunctionTranslator(Translation translation) {
    this.translation = translation;
  }

  LogicalPlan translate(SqlCall table) {
    if (!(table.operand(0) instanceof SqlCall call)) {
      return QueryTranslator.unsupported(table, translation);
    }
    List<Expression> arguments = new ArrayList<>();
    for (SqlNode operand : call.getOperandList()) {
      arguments.add(argument(operand));
    }
    SqlOperator operator = call.getOperator();
    return new UnresolvedTableFunction(
        translation.origin(call),
        operator.getNameAsId().names,
        operator instanceof SqlUnresolvedFunction ? null : operator,
        arguments,
        inputs);
  }

  private Expression argument(SqlNode node) {
    if (!(node instanceof SqlCall call)) {
      return translation.expression(node);
    }
    // The parser takes DESCRIPTOR for the name of a function.
    boolean describes = call.getOperator().getName().equalsIgnoreCase("DESCRIPTOR");
    return switch (describes ? SqlKind.DESCRIPTOR : call.getKind()) {
      case ARGUMENT_ASSIGNMENT ->
          new NamedArgument(
              translation.origin(call),
              call.<SqlIdentifier>operand(1).getSimple(),
              argument(call.operand(0)));
      case CURSOR -> rows(call, TableArgument.Form.CURSOR, translation.query(call.operand(0)));
      case EXPLICIT_TABLE -> rows(call, TableArgument.Form.TABLE, translation.query(call));
      case SET_SEMANTICS_TABLE -> rows(call, TableArgument.Form.TABLE, partitioned(call));
      case DESCRIPTOR -> descriptor(call);
      case DEFAULT -> argument(call, TableArgument.Form.DEFAULT, -1, List.of());
      default ->
          call.isA(SqlKind.QUERY)
              ? rows(call, TableArgument.Form.QUERY, translation.query(call))
              : translation.expression(call);
    };
  }

  private Expression argument(
      SqlNode node, TableArgument.Form form, int input, List<String> columns) {
    return new TableArgument(
        translation.origin(node),
        form,
        input,
        columns,
        translation.types().of(SqlTypeName.COLUMN_LIST));
  }

  private Expression rows(SqlNode node, TableArgument.Form form, LogicalPlan query) {
    inputs.add(query);
    return argument(node, form, inputs.size() - 1, List.of());
  }

  private LogicalPlan partitioned(SqlCall table) {
    List<Expression> keys = new ArrayList<>();
    table.<SqlNodeList>operand(1).forEach(key -> keys.add(translation.expression(key)));
    table.<SqlNodeList>operand(2).forEach(key -> keys.add(translation.sortOrder(key)));
    return new PartitionedTable(
        translation.origin(table), keys, translation.query(table.operand(0)));
  }

  private Expression descriptor(SqlCall call) {
    for (SqlNode node : call.getOperandList()) {
      if (!(node instanceof SqlIdentifier name && name.isSimple())) {
        return new Malformed(
            ErrorClass.INVALID_CALL.at(
                translation.origin(node), "DESCRIPTOR", "takes the plain names of columns"));
      }
    }
    return argument(
        call, TableArgument.Form.DESCRIPTOR, -1, SqlIdentifier.simpleNames(call.getOperandList()));
  }
}
