package dev.aragonite.database;

import dev.aragonite.calcite.typing.WideDecimals;
import dev.aragonite.tree.Nodes;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlPostfixOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Adjusts an expression so that the SQL that is written for it means the same. */
final class ExpressionGuards extends RexShuttle {
  private final RexBuilder builder;

  ExpressionGuards(RexBuilder builder) {
    this.builder = builder;
  }

  @Override
  public RexNode visitCall(RexCall original) {
    RexCall call = (RexCall) super.visitCall(original);
    if (!isTest(call)) {
      return call;
    }
    List<RexNode> operands = Nodes.map(call.getOperands(), this::asOperand);
    return operands == call.getOperands() ? call : call.clone(call.getType(), operands);
  }

  /**
   * Databases disagree on how {@code a = b IS DISTINCT FROM c} binds; a cast brackets it. They
   * compare decimals in all their digits, where the writer would cut a wide cast.
   */
  private RexNode asOperand(RexNode operand) {
    if (operand.isA(SqlKind.CAST)
        && WideDecimals.isWide(operand.getType(), builder.getTypeFactory())) {
      return ((RexCall) operand).getOperands().get(0);
    }
    return isTest(operand) ? builder.makeAbstractCast(operand.getType(), operand, false) : operand;
  }

  private static boolean isTest(RexNode node) {
    return node instanceof RexCall call
        && (call.isA(SqlKind.BINARY_COMPARISON)
            || call.isA(SqlKind.LIKE)
            || call.isA(SqlKind.SEARCH)
            || call.getOperator() instanceof SqlPostfixOperator);
  }

  /** The writer drops the type of a NULL, which a database needs to choose among overloads. */
  @Override
  public RexNode visitLiteral(RexLiteral literal) {
    RelDataType type = literal.getType();
    if (SqlTypeUtil.isInterval(type) && literal.getValue() instanceof BigDecimal amount) {
      return interval(amount, type.getSqlTypeName());
    }
    boolean castable =
        SqlTypeUtil.isNumeric(type)
            || SqlTypeUtil.isDatetime(type)
            || SqlTypeUtil.isCharacter(type);
    return literal.isNull() && castable ? builder.makeAbstractCast(type, literal, false) : literal;
  }

  /** The writer keeps units such as WEEK, and puts a sign where few databases take it. */
  private RexNode interval(BigDecimal amount, SqlTypeName type) {
    TimeUnit last = type.getEndUnit() == type.getStartUnit() ? null : type.getEndUnit();
    RexNode length =
        builder.makeIntervalLiteral(
            amount.abs(), new SqlIntervalQualifier(type.getStartUnit(), last, SqlParserPos.ZERO));
    return amount.signum() < 0 ? builder.makeCall(SqlStdOperatorTable.UNARY_MINUS, length) : length;
  }
}
