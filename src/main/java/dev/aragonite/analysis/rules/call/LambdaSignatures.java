package dev.aragonite.analysis.rules.call;

import static java.util.Objects.requireNonNull;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.rules.Builtins;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.builtin.HigherOrderFunction;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * What one call of a higher-order function passes to its lambdas, and what it makes of their
 * values.
 */
final class LambdaSignatures {
  private final HigherOrderFunction call;
  private final AnalysisContext context;
  private final Types types;
  private final RelDataType first;
  private final RelDataType last;

  LambdaSignatures(HigherOrderFunction call, AnalysisContext context) {
    this.call = call;
    this.context = context;
    this.types = context.types();
    this.first = call.values().get(0).dataType();
    this.last = Util.last(call.values()).dataType();
  }

  static String usage(HigherOrderFunction.Form form) {
    return switch (form) {
      case TRANSFORM, FILTER, EXISTS, FORALL -> "an array and a lambda";
      case ARRAY_SORT -> "an array, and may take a lambda";
      case AGGREGATE -> "an array, a first value and one or two lambdas";
      case ZIP_WITH -> "two arrays and a lambda";
      case MAP_FILTER, TRANSFORM_KEYS, TRANSFORM_VALUES -> "a map and a lambda";
      case MAP_ZIP_WITH -> "two maps and a lambda";
    };
  }

  boolean acceptsValues() {
    return switch (call.form()) {
      case TRANSFORM, FILTER, EXISTS, FORALL, AGGREGATE -> first.getComponentType() != null;
      case ARRAY_SORT ->
          first.getComponentType() != null
              && (!call.lambdas().isEmpty() || element(first).getKeyType() == null);
      case ZIP_WITH -> first.getComponentType() != null && last.getComponentType() != null;
      case MAP_FILTER, TRANSFORM_KEYS, TRANSFORM_VALUES -> first.getKeyType() != null;
      case MAP_ZIP_WITH ->
          first.getKeyType() != null
              && last.getKeyType() != null
              && (SqlTypeUtil.equalSansNullability(key(first), key(last))
                  || (SqlTypeUtil.isCharacter(key(first)) && SqlTypeUtil.isCharacter(key(last))));
    };
  }

  /** The values; an accumulator starts out as wide as its kind of type can be. */
  List<Expression> values() {
    SqlTypeName name = last.getSqlTypeName();
    if (call.form() != HigherOrderFunction.Form.AGGREGATE
        || !(name == SqlTypeName.DECIMAL || SqlTypeUtil.isCharacter(last))) {
      return call.values();
    }
    RelDataTypeFactory factory = types.factory();
    return startingAs(
        name == SqlTypeName.DECIMAL
            ? factory.createSqlType(
                name, factory.getTypeSystem().getMaxPrecision(name), last.getScale())
            : types.of(SqlTypeName.VARCHAR));
  }

  private List<Expression> startingAs(RelDataType accumulator) {
    return List.of(
        call.values().get(0), context.typeChecker().coerce(call.values().get(1), accumulator));
  }

  /** Whether the last variable is a position, which a lambda may leave out. */
  boolean offersIndex() {
    return call.form() == HigherOrderFunction.Form.TRANSFORM
        || call.form() == HigherOrderFunction.Form.FILTER;
  }

  List<RelDataType> variables(int lambda) {
    return switch (call.form()) {
      case TRANSFORM, FILTER -> List.of(element(first), types.of(SqlTypeName.INTEGER));
      case EXISTS, FORALL -> List.of(element(first));
      case ARRAY_SORT -> List.of(element(first), element(first));
      case AGGREGATE ->
          lambda == 0 ? List.of(nullable(last), element(first)) : List.of(nullable(last));
      case ZIP_WITH -> List.of(nullable(element(first)), nullable(element(last)));
      case MAP_FILTER, TRANSFORM_KEYS, TRANSFORM_VALUES -> List.of(key(first), value(first));
      case MAP_ZIP_WITH -> List.of(commonKey(), nullable(value(first)), nullable(value(last)));
    };
  }

  /** The call with its type, or with an accumulator that has to be wider, or an error. */
  Expression typed() {
    RelDataType result = call.lambdas().isEmpty() ? first : Util.last(call.lambdas()).dataType();
    boolean nullable = first.isNullable() || last.isNullable();
    RelDataTypeFactory factory = types.factory();
    return switch (call.form()) {
      case TRANSFORM, ZIP_WITH -> as(Builtins.arrayOf(result, nullable, types));
      case FILTER, MAP_FILTER -> giving(SqlTypeFamily.BOOLEAN, first);
      case EXISTS, FORALL ->
          giving(SqlTypeFamily.BOOLEAN, types.bool(nullable || result.isNullable()));
      case ARRAY_SORT ->
          call.lambdas().isEmpty() ? as(first) : giving(SqlTypeFamily.INTEGER, first);
      case AGGREGATE -> aggregate();
      case TRANSFORM_KEYS ->
          as(
              types.withNullability(
                  factory.createMapType(types.withNullability(result, false), value(first)),
                  nullable));
      case TRANSFORM_VALUES, MAP_ZIP_WITH ->
          as(types.withNullability(factory.createMapType(commonKey(), result), nullable));
    };
  }

  private Expression as(RelDataType type) {
    return Builtins.typed(call, call.children(), type, context);
  }

  private Expression giving(SqlTypeFamily family, RelDataType type) {
    Expression body = call.lambdas().get(0).children().get(0);
    return family.contains(body.dataType()) || SqlTypeUtil.isNull(body.dataType())
        ? as(type)
        : context.reject(
            body,
            ErrorClass.TYPE_MISMATCH,
            "The lambda of '"
                + call.functionName()
                + "' must give "
                + family
                + ", not "
                + body.dataType());
  }

  private Expression aggregate() {
    Expression merge = call.lambdas().get(0);
    RelDataType merged = merge.dataType();
    RelDataType common = accumulating(merged);
    if (common == null) {
      return context.reject(
          merge,
          ErrorClass.TYPE_MISMATCH,
          "The lambda gives " + merged + ", but the first value is " + last);
    }
    List<Expression> wider = startingAs(common);
    if (!nullable(wider.get(1).dataType()).equals(nullable(last))) {
      return call.with(Nodes.concat(wider, call.lambdas()), null);
    }
    List<Expression> operands = new ArrayList<>(call.children());
    operands.set(2, merge.mapChildren(body -> context.typeChecker().coerce(body, common)));
    return Builtins.typed(call, operands, nullable(Util.last(operands).dataType()), context);
  }

  /**
   * A decimal keeps up to half its digits for the fraction, which a common type would cut first.
   */
  private @Nullable RelDataType accumulating(RelDataType merged) {
    if (SqlTypeUtil.isDecimal(last) && SqlTypeUtil.isDecimal(merged)) {
      int scale = Math.max(last.getScale(), Math.min(merged.getScale(), last.getPrecision() / 2));
      return types.factory().createSqlType(SqlTypeName.DECIMAL, last.getPrecision(), scale);
    }
    boolean alike =
        SqlTypeUtil.isCharacter(merged) == SqlTypeUtil.isCharacter(last)
            || SqlTypeUtil.isNull(last)
            || SqlTypeUtil.isNull(merged);
    return alike ? context.typeChecker().commonType(List.of(last, merged)) : null;
  }

  private RelDataType commonKey() {
    return Objects.requireNonNullElse(
        context.typeChecker().commonType(List.of(key(first), key(last))), key(first));
  }

  private RelDataType nullable(RelDataType type) {
    return types.withNullability(type, true);
  }

  private static RelDataType element(RelDataType array) {
    return requireNonNull(array.getComponentType());
  }

  private static RelDataType key(RelDataType map) {
    return requireNonNull(map.getKeyType());
  }

  private static RelDataType value(RelDataType map) {
    return requireNonNull(map.getValueType());
  }
}
