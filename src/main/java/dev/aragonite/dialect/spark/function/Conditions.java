package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.NestedTypes;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Gives the operands of comparisons and the branches of conditionals Spark's common types. */
public final class Conditions {
  private Conditions() {}

  public static Expression first(CallSite site) {
    return site.written().get(0);
  }

  public static Expression compare(CallSite site) {
    SqlOperator operator = site.call().operator();
    if (operator == null) {
      throw site.mismatch();
    }
    return site.host(operator, comparable(site, site.written()));
  }

  public static Expression equal(CallSite site) {
    return site.host(SqlStdOperatorTable.EQUALS, comparable(site, site.written()));
  }

  /** The host compares exact numbers without loss, and rows field by field. */
  private static List<Expression> comparable(CallSite site, List<Expression> operands) {
    Kind first = Kind.of(operands.get(0));
    boolean ready = !first.isNested();
    for (int i = 0; ready && i < operands.size(); i++) {
      Expression operand = operands.get(i);
      ready =
          first.isExact()
              ? Kind.of(operand).isExact()
              : Kind.of(operand) == first
                  && operand.dataType().getSqlTypeName() != SqlTypeName.CHAR;
    }
    if (ready
        || OperatorCall.isA(operands.get(0), SqlKind.ROW)
        || (first != Kind.STRING && site.call().contains(NodeKind.UNTYPED_PARAMETER))) {
      return operands;
    }
    RelDataType common = site.commonType(operands);
    if (!NestedTypes.isOrdered(common)) {
      throw site.mismatch();
    } else if (Kind.of(common) != Kind.STRING) {
      return Nodes.map(operands, operand -> site.cast(operand, common));
    }
    // Only a column of CHAR is padded; between constants a last space counts.
    boolean padded =
        Nodes.any(
            operands,
            operand ->
                operand.dataType().getSqlTypeName() == SqlTypeName.CHAR && !operand.foldable());
    return padded
        ? operands
        : Nodes.map(operands, operand -> site.cast(operand, Kind.STRING.type(site.types())));
  }

  public static Expression caseWhen(CallSite site) {
    return caseWhen(site, site.written());
  }

  private static Expression caseWhen(CallSite site, List<Expression> written) {
    return site.host(
        SqlStdOperatorTable.CASE, CallSite.withResults(written, values -> inOneType(site, values)));
  }

  private static List<Expression> inOneType(CallSite site, List<Expression> values) {
    RelDataType type = site.commonType(values);
    return Nodes.map(values, value -> site.cast(value, type));
  }

  public static Expression coalesce(CallSite site) {
    return site.host(SqlStdOperatorTable.COALESCE, inOneType(site, site.written()));
  }

  public static Expression nullIf(CallSite site) {
    Expression value = site.written().get(0);
    RelDataType common = site.commonType(site.written());
    if (!NestedTypes.isOrdered(common)) {
      throw site.mismatch();
    }
    return site.runNullable(
        Conditions.class,
        "unlessEqual",
        value.dataType(),
        List.of(value, site.cast(site.written().get(1), common)));
  }

  public static @Nullable Object unlessEqual(
      Invocation call, Object value, @Nullable Object other) {
    return other != null
            && Elements.same(
                Casts.convert(value, call.operand(0), call.operand(1), call, false), other)
        ? null
        : value;
  }

  public static Expression nanvl(CallSite site) {
    return site.runNullable(
        Conditions.class, "unlessNaN", site.commonType(site.operands()), site.operands());
  }

  public static @Nullable Double unlessNaN(double value, @Nullable Double other) {
    return Double.isNaN(value) ? other : Double.valueOf(value);
  }

  public static Expression decode(CallSite site) {
    List<Expression> written = site.written();
    List<Expression> branches = new ArrayList<>(Util.skip(written));
    for (int i = 0; i + 1 < branches.size(); i += 2) {
      branches.set(
          i,
          site.host(
              SqlStdOperatorTable.IS_NOT_DISTINCT_FROM,
              comparable(site, List.of(written.get(0), branches.get(i)))));
    }
    if (branches.size() % 2 == 0) {
      branches.add(Literal.nullOf(Kind.STRING.type(site.types()), site.types()));
    }
    return caseWhen(site, branches);
  }

  /** A backslash escapes unless another character is named. */
  public static Expression like(CallSite site) {
    List<Expression> operands = new ArrayList<>(site.operands());
    boolean plain = operands.get(1) instanceof Literal pattern && CallSite.lacksBackslash(pattern);
    if (operands.size() == 2 && !plain) {
      operands.add(Literal.of("\\", site.types()));
    }
    for (int i = 0; i < 2 && site.name().endsWith("ilike"); i++) {
      operands.set(i, site.call("lower", List.of(operands.get(i))));
    }
    return site.host(
        site.name().startsWith("not") ? SqlStdOperatorTable.NOT_LIKE : SqlStdOperatorTable.LIKE,
        operands);
  }

  public static void check(@Nullable Boolean holds, @Nullable String message) {
    checkArgument(Boolean.TRUE.equals(holds), "%s", message);
  }
}
