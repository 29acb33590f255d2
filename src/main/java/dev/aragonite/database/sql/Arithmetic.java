package dev.aragonite.database.sql;

import dev.aragonite.calcite.map.ImplicitCasts;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Writes arithmetic on numbers so that a database computes it in the type that we would. */
final class Arithmetic {
  private static final Set<String> OPERATORS = Set.of("+", "-", "*", "/", "MOD");

  private final Dialect dialect;
  private final Scalars scalars;
  private final RelDataTypeFactory types;

  Arithmetic(Writing writing) {
    this.dialect = writing.dialect;
    this.scalars = new Scalars(writing);
    this.types = writing.builder.getTypeFactory();
  }

  static boolean takes(RexCall call) {
    return OPERATORS.contains(call.getOperator().getName())
        && call.getOperands().size() == 2
        && call.getOperands().stream().allMatch(value -> Kinds.of(value).contains("number"));
  }

  String write(RexCall call, List<Term> terms) {
    String name = call.getOperator().getName();
    RelDataType result = call.getType();
    List<RexNode> operands = call.getOperands();
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      RelDataType type = operands.get(i).getType();
      boolean converts =
          SqlTypeUtil.isApproximateNumeric(result)
              ? type.getSqlTypeName() != result.getSqlTypeName()
              : i == 0 && !name.equals("MOD") && !name.equals("/") && isTooNarrow(call);
      String text = terms.get(i).sql();
      texts.add(converts ? scalars.convert(text, type, wide(result, type), Digits.TYPED) : text);
    }
    if ((name.equals("/") || name.equals("MOD"))
        && !Kinds.of(operands.get(1)).contains("positive")) {
      texts.set(1, dialect.write("DIVISOR", texts.get(1)));
    }
    if (!name.equals("/")) {
      return dialect.write(name, ExpressionWriter.kinds(operands), Kinds.of(result), texts);
    }
    int places =
        Math.max(operands.get(0).getType().getScale(), operands.get(1).getType().getScale());
    Digits digits = terms.get(0).digits().or(terms.get(1).digits());
    return quotient(texts.get(0), texts.get(1), places, result, digits);
  }

  /** Whether the database would see only operands of narrower whole types than the result's. */
  private boolean isTooNarrow(RexCall call) {
    if (!dialect.has("overflow by type")) {
      return false;
    }
    for (RexNode operand : call.getOperands()) {
      RexNode seen = ImplicitCasts.strip(operand);
      boolean isWide =
          seen instanceof RexLiteral literal
              ? literal.getValue() instanceof BigDecimal number && number.scale() > 0
              : seen.getType().getSqlTypeName() == call.getType().getSqlTypeName();
      if (isWide) {
        return false;
      }
    }
    return true;
  }

  private RelDataType wide(RelDataType result, RelDataType operand) {
    return SqlTypeUtil.isDecimal(result) ? types.decimalOf(operand) : result;
  }

  /**
   * A quotient of the given type.
   *
   * @param places the most that either operand has after the point
   */
  String quotient(String dividend, String divisor, int places, RelDataType result, Digits digits) {
    if (result.getSqlTypeName() != SqlTypeName.DECIMAL || digits == Digits.UNCONSTRAINED) {
      return dialect.write("/", List.of(), Kinds.of(result), List.of(dividend, divisor));
    }
    int wanted = result.getScale() + 1;
    String finer =
        dialect.write(
            "QUOTIENT",
            dividend,
            divisor,
            BigDecimal.ZERO.setScale(wanted + 2).toPlainString(),
            BigDecimal.ONE.movePointRight(places).toPlainString(),
            BigDecimal.ONE.movePointRight(wanted).toPlainString(),
            BigDecimal.ONE.movePointLeft(wanted).toPlainString());
    return dialect.write("ROUNDED QUOTIENT", finer, Integer.toString(result.getScale()));
  }
}
