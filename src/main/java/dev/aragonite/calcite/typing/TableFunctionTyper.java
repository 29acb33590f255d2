package dev.aragonite.calcite.typing;

import static java.util.Objects.requireNonNull;

import dev.aragonite.catalog.TableFunctions;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.TableArgument;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.TableFunctionScan;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.unresolved.UnresolvedTableFunction;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.linq4j.tree.TableExpressionFactory;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.schema.Schemas;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.SqlTableFunction;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlUserDefinedTableFunction;
import org.apache.calcite.sql.validate.SqlUserDefinedTableMacro;
import org.apache.calcite.util.Util;

/**
 * Types table functions and applies table macros. Neither is remembered: both read their arguments.
 */
final class TableFunctionTyper implements TableFunctions {
  private final CalciteTyping typing;

  TableFunctionTyper(CalciteTyping typing) {
    this.typing = typing;
  }

  @Override
  public boolean takesTableAt(UnresolvedFunction call, int position) {
    return overloads(call).stream()
        .anyMatch(
            function ->
                !function.argumentMustBeScalar(position)
                    || (function instanceof SqlTableFunction table
                        && table.tableCharacteristic(position) != null));
  }

  private List<SqlOperator> overloads(UnresolvedFunction call) {
    SqlOperator operator = call.operator();
    if (operator != null) {
      return List.of(operator);
    }
    List<SqlOperator> found = new ArrayList<>();
    typing
        .registry()
        .table()
        .lookupOperatorOverloads(
            new SqlIdentifier(call.name(), SqlParserPos.ZERO),
            SqlFunctionCategory.USER_DEFINED_TABLE_FUNCTION,
            SqlSyntax.FUNCTION,
            found,
            typing.catalog().nameMatcher());
    return found;
  }

  @Override
  public LogicalPlan resolve(UnresolvedTableFunction table) {
    UnresolvedFunction call = table.call();
    List<SqlOperator> overloads = overloads(call);
    if (overloads.isEmpty() && !typing.registry().exists(call)) {
      throw typing.registry().notFound(call).toException();
    } else if (overloads.stream().noneMatch(SqlTableFunction.class::isInstance)) {
      throw CallTyper.invalid(call, "is not a table function");
    }
    SqlOperator function =
        overloads.size() == 1
            ? overloads.get(0)
            : new SqlUnresolvedFunction(
                new SqlIdentifier(call.name(), SqlParserPos.ZERO),
                null,
                null,
                null,
                null,
                SqlFunctionCategory.USER_DEFINED_TABLE_FUNCTION);
    try {
      return Shim.with(
          typing, typing.registry().tableFor(call), shim -> resolve(table, function, shim));
    } catch (AnalysisException e) {
      throw e;
    } catch (RuntimeException | AssertionError e) {
      throw refusal(call, overloads, e).toException();
    }
  }

  private static Diagnostic refusal(
      UnresolvedFunction call, List<SqlOperator> overloads, Throwable failure) {
    String name = String.join(".", call.name());
    String message = Refusals.messageOf(failure);
    String column = Refusals.unknownName(message);
    if (column != null) {
      return ErrorClass.COLUMN_NOT_FOUND.at(call.origin(), column);
    } else if (Refusals.isAboutSignature(message)) {
      return Refusals.noMatchingSignature(call, overloads);
    }
    return ErrorClass.INVALID_CALL.at(call.origin(), name, "refuses its arguments: " + message);
  }

  private LogicalPlan resolve(UnresolvedTableFunction table, SqlOperator function, Shim shim) {
    ShimOperands operands = new ShimOperands(shim, ShimOperands.View.VALUES);
    SqlCall call = operands.call(function, table.expressions());
    shim.infer(call);
    if (!(call.getOperator() instanceof SqlTableFunction chosen)) {
      throw CallTyper.invalid(table.call(), "is not a table function");
    }
    SqlCallBinding binding =
        new SqlCallBinding(
            shim, shim.scope(), new SqlCallBinding(shim, shim.scope(), call).permutedCall());
    if (chosen instanceof SqlUserDefinedTableMacro macro) {
      return new TableScan(
          table.origin(),
          tableOf(macro, macro.getTable(binding)),
          binding.getCall().getOperandList().toString(),
          typing.types());
    }
    List<Attribute> columns = new ArrayList<>();
    for (RelDataTypeField field :
        requireNonNull(chosen.getRowTypeInference().inferReturnType(binding), "no row type")
            .getFieldList()) {
      columns.add(AttributeReference.of(field.getName(), field.getType()));
    }
    List<OperandRecipe> recipes = new RecipeReader(shim, operands, typing.types()).operandsOf(call);
    List<Expression> arguments =
        Nodes.map(
            OperandRecipe.applyAll(recipes, operands.leaves(), table.origin(), typing.typer()),
            TableFunctionTyper::orDefault);
    return new TableFunctionScan(
        table.origin(),
        call.getOperator(),
        call.getOperator().getNameAsId().names,
        arguments,
        table.children(),
        chosen instanceof SqlUserDefinedTableFunction user ? user.getElementType(binding) : null,
        columns);
  }

  /** The only keyword that Calcite adds to a table function's arguments is DEFAULT. */
  private static Expression orDefault(Expression argument) {
    return argument instanceof SyntaxOperand
        ? new TableArgument(
            argument.origin(), TableArgument.Form.DEFAULT, -1, List.of(), argument.dataType())
        : argument;
  }

  private RelOptTable tableOf(SqlUserDefinedTableMacro macro, TranslatableTable table) {
    List<String> name = macro.getNameAsId().names;
    CalciteSchema root = typing.catalog().getRootSchema();
    return RelOptTableImpl.create(
        null,
        table.getRowType(typing.types().factory()),
        name,
        table,
        (TableExpressionFactory)
            type ->
                Schemas.getTableExpression(
                    requireNonNull(Schemas.subSchema(root, Util.skipLast(name))).plus(),
                    Util.last(name),
                    table,
                    type));
  }

  /** A table argument as an operator expects to find it. */
  static SqlNode nodeOf(TableArgument argument, Placeholder rows, Shim shim) {
    return switch (argument.form()) {
      case TABLE, QUERY -> rows;
      case DEFAULT -> SqlStdOperatorTable.DEFAULT.createCall(SqlParserPos.ZERO);
      case DESCRIPTOR -> {
        List<SqlNode> names = new ArrayList<>();
        for (String name : argument.columns()) {
          names.add(new SqlIdentifier(name, SqlParserPos.ZERO));
          shim.setValidatedNodeType(Util.last(names), argument.dataType());
        }
        yield SqlStdOperatorTable.DESCRIPTOR.createCall(SqlParserPos.ZERO, names);
      }
      case CURSOR -> {
        SqlNode cursor = SqlStdOperatorTable.CURSOR.createCall(SqlParserPos.ZERO, rows);
        shim.setValidatedNodeType(cursor, shim.getTypeFactory().createSqlType(SqlTypeName.CURSOR));
        yield cursor;
      }
    };
  }
}
