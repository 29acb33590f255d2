package dev.aragonite.dialect.spark.function;

import dev.aragonite.analysis.TypeChecker;
import dev.aragonite.calcite.typing.PlainDates;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.function.Conversions;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.NestedTypes;
import dev.aragonite.dialect.function.TableTyper;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.TypeSpec;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.unresolved.UnresolvedLiteral;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/** Which types Spark converts to which in its ANSI mode, unasked and in a cast. */
record AnsiConversions(TableTyper typer) implements Conversions {

  /** To Spark, 0.5 has one digit. */
  @Override
  public Expression operand(Literal constant) {
    RelDataType type = constant.dataType();
    return Kind.of(type) == Kind.DECIMAL
            && type.getScale() > 0
            && type.getPrecision() == type.getScale() + 1
            && constant.value() instanceof BigDecimal number
            && number.abs().compareTo(BigDecimal.ONE) < 0
        ? new Literal(
            constant.origin(), number, typer.types().decimal(type.getScale(), type.getScale()))
        : constant;
  }

  @Override
  public @Nullable Expression read(UnresolvedLiteral literal) {
    return TypedLiterals.read(literal, typer);
  }

  @Override
  public Cost cost(Expression value, RelDataType target) {
    // Most functions on arrays and maps refuse a NULL that has no type.
    return SqlTypeUtil.isNull(value.dataType()) && Kind.of(target).isNested()
        ? Cost.COERCION
        : cost(value.dataType(), target);
  }

  private Cost cost(RelDataType source, RelDataType target) {
    Kind from = Kind.of(source);
    Kind to = Kind.of(target);
    if (from == Kind.NULL) {
      return Cost.WIDENING;
    } else if (from == Kind.OTHER || to == Kind.OTHER) {
      return typer.canAssign(target, source) ? Cost.COERCION : Cost.IMPOSSIBLE;
    } else if (from.isNested() || to.isNested()) {
      return Stream.of(Cost.values())
          .filter(
              most ->
                  NestedTypes.partsMatch(
                      source, target, (part, wanted) -> cost(part, wanted).compareTo(most) <= 0))
          .findFirst()
          .orElse(Cost.IMPOSSIBLE);
    } else if (from == to
        || (from.isNumeric() && to.isNumeric())
        || (isDatetime(from) && isDatetime(to))) {
      return from.compareTo(to) <= 0 ? Cost.WIDENING : Cost.COERCION;
    }
    return from == Kind.STRING && to != Kind.VARIANT && to != Kind.NULL
        ? Cost.COERCION
        : to == Kind.STRING ? Cost.LAST_RESORT : Cost.IMPOSSIBLE;
  }

  /** A write converts between numbers, between dates and timestamps, and to a string. */
  @Override
  public boolean canAssign(RelDataType target, RelDataType source, TypeChecker host) {
    Kind from = Kind.of(source);
    Kind to = Kind.of(target);
    if (isForeign(from) || isForeign(to)) {
      return host.canAssign(target, source);
    } else if (from != Kind.NULL && (from.isNested() || to.isNested())) {
      return NestedTypes.partsMatch(target, source, (part, given) -> canAssign(part, given, host));
    }
    return from == Kind.NULL
        || from == to
        || to == Kind.STRING
        || (from.isNumeric() && to.isNumeric())
        || (isDatetime(from) && isDatetime(to));
  }

  private static boolean isDatetime(Kind kind) {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP;
  }

  @Override
  public @Nullable RelDataType common(RelDataType left, RelDataType right) {
    Kind low = Kind.of(left);
    Kind high = Kind.of(right);
    Types types = typer.types();
    if (low.compareTo(high) > 0) {
      return common(right, left);
    } else if (low == Kind.NULL) {
      return left.getSqlTypeName() == SqlTypeName.UNKNOWN && high == Kind.NULL ? left : right;
    } else if (high == Kind.OTHER || (low == high && low.isInterval())) {
      return typer.host().commonType(List.of(left, right));
    } else if (high.isNested()) {
      return nested(left, right);
    } else if (high == Kind.DECIMAL && low.isExact()) {
      return Decimals.wider(left, right, types);
    } else if (low == high) {
      return SqlTypeUtil.equalSansNullability(left, right) ? left : low.type(types);
    } else if (high.isNumeric() && low.isNumeric()) {
      return high == Kind.FLOAT ? Kind.DOUBLE.type(types) : right;
    } else if (high == Kind.STRING) {
      return low.isNumeric() ? (low.isIntegral() ? Kind.BIGINT : Kind.DOUBLE).type(types) : left;
    }
    boolean promoted =
        low == Kind.STRING
            ? high.compareTo(Kind.TIMESTAMP) <= 0
            : isDatetime(low) && isDatetime(high);
    return !promoted ? null : low == Kind.DATE ? right : high.type(types);
  }

  private @Nullable RelDataType nested(RelDataType left, RelDataType right) {
    List<RelDataType> parts = new ArrayList<>();
    boolean match =
        NestedTypes.partsMatch(
            left,
            right,
            (first, second) -> {
              RelDataType part = common(List.of(first, second), typer.types());
              return part != null && parts.add(part);
            });
    return match
        ? NestedTypes.of(Kind.of(left), parts, NestedTypes.namesOf(left), typer.types())
        : null;
  }

  @Override
  public Expression cast(Origin origin, Expression value, RelDataType wanted, Cast.Mode mode) {
    RelDataType source = value.dataType();
    DateString date =
        Kind.of(wanted) == Kind.DATE
                && mode != Cast.Mode.SAFE
                && value instanceof Literal literal
                && literal.value() instanceof NlsString text
            ? PlainDates.read(text.getValue())
            : null;
    if (date != null) {
      return new Literal(origin, date, Kind.DATE.type(typer.types()));
    }
    boolean implicit = mode == Cast.Mode.IMPLICIT;
    // A column's type is given as a NULL of that type, and there a length counts.
    boolean asDeclared =
        implicit || (Kind.of(source) == Kind.NULL && Kind.of(wanted) == Kind.STRING);
    RelDataType type = asDeclared ? wanted : written(wanted, mode == Cast.Mode.SAFE);
    boolean allowed = isAllowed(source, type);
    if (!allowed && !implicit) {
      throw ErrorClass.INVALID_CAST
          .at(origin, "Cannot cast " + TypeNames.of(source) + " to " + TypeNames.of(type))
          .toException();
    } else if (!allowed || isHosts(value, type, implicit)) {
      return implicit
          ? typer.host().coerce(value, type)
          : typer.byHost(
              UnresolvedFunction.of(
                  origin, SqlStdOperatorTable.CAST, value, new TypeSpec(origin, type, mode)),
              true);
    }
    Kind to = Kind.of(type);
    boolean sized =
        to == Kind.STRING || to == Kind.BINARY || to == Kind.TIMESTAMP || to == Kind.TIME;
    // What is not a number is NULL as a decimal.
    RelDataType result =
        typer
            .types()
            .withNullability(
                sized ? to.type(typer.types()) : type,
                to == Kind.DECIMAL && SqlTypeUtil.isApproximateNumeric(source));
    Cast cast =
        typer.castBy(
            Casts.class,
            value instanceof Literal && isDatetime(to) && Kind.of(source) == Kind.STRING
                ? "castConstant"
                : Kind.of(source) == Kind.TIMESTAMP
                    ? "castTimestamp"
                    : Kind.of(source) == Kind.DT
                        ? "castInterval"
                        : mode == Cast.Mode.SAFE ? "tryCast" : "cast",
            origin,
            value,
            result,
            mode);
    return sized && implicit ? typer.host().coerce(cast, type) : cast;
  }

  /** To a cast, CHAR(n) and VARCHAR(n) are just strings. A safe one may make any part NULL. */
  private RelDataType written(RelDataType type, boolean safe) {
    Types types = typer.types();
    Kind kind = Kind.of(type);
    if (!kind.isNested()) {
      return kind == Kind.STRING || kind == Kind.TIMESTAMP ? kind.type(types) : type;
    }
    List<RelDataType> parts =
        NestedTypes.partsOf(type).stream()
            .map(part -> types.withNullability(written(part, safe), safe || part.isNullable()))
            .toList();
    return NestedTypes.of(kind, parts, NestedTypes.namesOf(type), types);
  }

  /** Whether Calcite's cast means the same, so that a database or a host's engine can run it. */
  private static boolean isHosts(Expression value, RelDataType type, boolean implicit) {
    RelDataType source = value.dataType();
    Kind from = Kind.of(source);
    Kind to = Kind.of(type);
    if (value.contains(NodeKind.UNTYPED_PARAMETER)
        || isForeign(from)
        || isForeign(to)
        || to == Kind.NULL) {
      return true;
    } else if (value instanceof Literal literal && literal.value() == null && !from.isNested()) {
      return true;
    } else if (from.isNested()) {
      return implicit
          && (SqlTypeUtil.equalSansNullability(source, type)
              || (OperatorCall.isA(value, SqlKind.ROW) && NestedTypes.isHeldAs(source, type)));
    } else if (from.isExact() && to == Kind.DECIMAL) {
      return Decimals.holds(type, value);
    } else if (from.isNumeric() && to.isNumeric()) {
      return from.compareTo(to) <= 0;
    }
    return from == to
        ? !from.isInterval() || source.getSqlTypeName() == type.getSqlTypeName()
        : from == Kind.DATE && to == Kind.TIMESTAMP;
  }

  private static boolean isForeign(Kind kind) {
    return kind == Kind.OTHER || kind == Kind.VARIANT;
  }

  private static boolean isAllowed(RelDataType source, RelDataType target) {
    Kind from = Kind.of(source);
    Kind to = Kind.of(target);
    if (from == Kind.NULL || to == Kind.STRING || isForeign(from) || isForeign(to)) {
      return true;
    } else if (from.isNested() || to.isNested()) {
      return NestedTypes.partsMatch(source, target, AnsiConversions::isAllowed);
    }
    return from == to
        || (from == Kind.STRING && to != Kind.NULL)
        || (isDatetime(from) && isDatetime(to))
        || goesWithNumber(from, to)
        || goesWithNumber(to, from)
        || (from == Kind.TIME && to.isExact());
  }

  private static boolean goesWithNumber(Kind number, Kind other) {
    return number.isNumeric()
        && (other.isNumeric()
            || other == Kind.BOOLEAN
            || other == Kind.TIMESTAMP
            || (other.isInterval() && number.isExact()));
  }
}
