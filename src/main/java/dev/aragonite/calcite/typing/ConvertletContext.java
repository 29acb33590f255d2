package dev.aragonite.calcite.typing;

import dev.aragonite.calcite.compat.EmptyGroups;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexRangeRef;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql2rel.InitializerExpressionFactory;
import org.apache.calcite.sql2rel.NullInitializerExpressionFactory;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;

/** What a convertlet sees: one call on the shim, whose operands convert to numbered slots. */
final class ConvertletContext extends EmptyGroups.Context {
  private final CalciteTyping typing;
  private final SqlRexConvertletTable table;
  private final Shim shim;
  private final ShimOperands operands;
  private final RexBuilder builder;
  private final boolean emptyGroup;

  ConvertletContext(
      CalciteTyping typing,
      SqlRexConvertletTable table,
      Shim shim,
      ShimOperands operands,
      RexBuilder builder,
      boolean emptyGroup) {
    this.typing = typing;
    this.table = table;
    this.shim = shim;
    this.operands = operands;
    this.builder = builder;
    this.emptyGroup = emptyGroup;
  }

  @Override
  public RexNode convertExpression(SqlNode node) {
    if (node instanceof SqlLiteral literal) {
      return convertLiteral(literal);
    } else if (node instanceof SqlIntervalQualifier unit) {
      return builder.makeIntervalLiteral(unit);
    }
    int position = operands.positionOf(node);
    if (position >= 0 && node.getKind() != SqlKind.CAST && node.getKind() != SqlKind.DEFAULT) {
      return new RexInputRef(position, operands.leaves().get(position).dataType());
    }
    SqlCall call = (SqlCall) node;
    // The convertlets would cut these back to the digits that a column may have.
    if (call.getKind() == SqlKind.CAST && isWide(call)) {
      return convertExpression(call.operand(0));
    } else if (call.isA(SqlKind.BINARY_EQUALITY)
        && call.getOperandList().stream().allMatch(this::isWide)) {
      List<RexNode> sides = call.getOperandList().stream().map(this::convertExpression).toList();
      return new UnlikeNumbers(builder).in(builder.makeCall(call.getOperator(), sides), sides);
    }

    SqlRexConvertlet convertlet = table.get(call);
    if (convertlet == null) {
      throw new UnsupportedOperationException("no convertlet for " + call.getOperator());
    }
    RexNode conversion = convertlet.convertCall(this, call);
    return convertlet == StandardConvertletTable.INSTANCE.get(call)
        ? DatetimeRepairs.of(call, conversion, this)
        : conversion;
  }

  private boolean isWide(SqlNode value) {
    RelDataType type = shim.getValidatedNodeTypeIfKnown(value);
    return type != null && WideDecimals.isWide(type, getTypeFactory());
  }

  @Override
  public RexNode convertLiteral(SqlLiteral literal) {
    if (literal.getTypeName() == SqlTypeName.SYMBOL) {
      return builder.makeFlag(literal.getValueAs(Enum.class));
    }
    int position = operands.positionOf(literal);
    RelDataType type = shim.getValidatedNodeTypeIfKnown(literal);
    if (literal.getValue() == null && type != null) {
      return builder.makeNullLiteral(type);
    }
    Expression value =
        position >= 0
            ? operands.leaves().get(position)
            : SqlLiterals.read(shim.resolveLiteral(literal), Origin.NONE, typing.types());
    return typing.literals().of((Literal) value);
  }

  @Override
  public boolean hasEmptyGroup() {
    return emptyGroup;
  }

  @Override
  public RexBuilder getRexBuilder() {
    return builder;
  }

  @Override
  public @Nullable RexRangeRef getSubQueryExpr(SqlCall call) {
    return null;
  }

  @Override
  public RelDataTypeFactory getTypeFactory() {
    return shim.getTypeFactory();
  }

  @Override
  public InitializerExpressionFactory getInitializerExpressionFactory() {
    return NullInitializerExpressionFactory.INSTANCE;
  }

  @Override
  public SqlValidator getValidator() {
    return shim;
  }
}
