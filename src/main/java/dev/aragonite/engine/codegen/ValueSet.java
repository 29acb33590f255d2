package dev.aragonite.engine.codegen;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Range;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.Sarg;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** A long IN list as a hash set, which Calcite would write as a comparison for each value. */
final class ValueSet {
  private static final Set<SqlTypeName> HASHABLE =
      EnumSet.of(
          SqlTypeName.TINYINT,
          SqlTypeName.SMALLINT,
          SqlTypeName.INTEGER,
          SqlTypeName.BIGINT,
          SqlTypeName.CHAR,
          SqlTypeName.VARCHAR,
          SqlTypeName.DATE,
          SqlTypeName.TIMESTAMP);

  private ValueSet() {}

  /** A lookup that means what a SEARCH does, or null if it is not a search for such values. */
  static @Nullable RexNode lookup(
      RexCall search, RexBuilder rexBuilder, Map<String, Object> stash) {
    RexNode operand = search.getOperands().get(0);
    RexLiteral argument = (RexLiteral) search.getOperands().get(1);
    Sarg<?> sarg = requireNonNull(argument.getValueAs(Sarg.class));
    if (!(sarg.isPoints() || sarg.isComplementedPoints())
        || !HASHABLE.contains(operand.getType().getSqlTypeName())
        || !HASHABLE.contains(argument.getType().getSqlTypeName())
        || operand.getType().getFamily() != argument.getType().getFamily()) {
      return null;
    }
    boolean text = SqlTypeUtil.isCharacter(operand.getType());
    Set<Object> values = new HashSet<>();
    for (Range<?> point : (sarg.isPoints() ? sarg : sarg.negate()).rangeSet.asRanges()) {
      values.add(javaValue(point.lowerEndpoint()));
    }
    Expression set = RunContext.stash(stash, values, Set.class);
    SqlOperator contains =
        GeneratedCalls.strictOperator(
            "$IN_SET",
            (translator, call, operands) ->
                Expressions.call(
                    set,
                    "contains",
                    Expressions.convert_(
                        text
                            ? operands.get(0)
                            : Expressions.box(Expressions.convert_(operands.get(0), long.class)),
                        Object.class)));
    RelDataTypeFactory types = rexBuilder.getTypeFactory();
    RexNode found =
        rexBuilder.makeCall(
            types.createTypeWithNullability(search.getType(), operand.getType().isNullable()),
            contains,
            List.of(operand));
    RexNode result = sarg.isPoints() ? found : rexBuilder.makeCall(SqlStdOperatorTable.NOT, found);
    return switch (sarg.nullAs) {
      case UNKNOWN -> result;
      case TRUE -> rexBuilder.makeCall(SqlStdOperatorTable.IS_NOT_FALSE, result);
      case FALSE -> rexBuilder.makeCall(SqlStdOperatorTable.IS_TRUE, result);
    };
  }

  private static Object javaValue(Object literal) {
    if (literal instanceof NlsString text) {
      return text.getValue();
    } else if (literal instanceof DateString date) {
      return (long) date.getDaysSinceEpoch();
    } else if (literal instanceof TimestampString timestamp) {
      return timestamp.getMillisSinceEpoch();
    }
    return ((Number) literal).longValue();
  }
}
