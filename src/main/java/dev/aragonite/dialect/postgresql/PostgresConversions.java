package dev.aragonite.dialect.postgresql;

import static java.util.Objects.requireNonNull;

import dev.aragonite.analysis.TypeChecker;
import dev.aragonite.calcite.typing.PlainDates;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.function.Conversions;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.dialect.function.NestedTypes;
import dev.aragonite.dialect.function.TableTyper;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OpaqueType;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.TypeSpec;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.unresolved.UnresolvedLiteral;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/**
 * Which types PostgreSQL converts to which: unasked, in an assignment and in a cast. A quoted
 * constant has no type until its place gives it one.
 */
record PostgresConversions(TableTyper typer) implements Conversions {
  /** Of any other opaque type but an enum, too little is known to refuse anything. */
  private static final Set<String> KNOWN =
      Set.of(
          """
          json jsonb jsonpath interval inet macaddr macaddr8 money xml bit tsvector tsquery pg_lsn \
          point line lseg box path polygon circle hstore ltree lquery ltxtquery regconfig xid8 \
          aclitem anynonarray anyrange int4range int8range numrange daterange tsrange tstzrange \
          int4multirange int8multirange nummultirange datemultirange tsmultirange tstzmultirange"""
              .split(" ", -1));

  /** The types of parameters that take a value of many types as it is. */
  private static final Set<String> PSEUDO =
      Set.of("anyrange", "anynonarray", "anyelement", "record");

  /** The names of two types, where a column of the second also takes a value of the first. */
  private static final Pattern ASSIGNED =
      Pattern.compile(
          "timestamp(tz)? (date|time|timestamp|timetz)|(timetz|interval) time|interval interval"
              + "|jsonb? jsonb?|(int|bigint|decimal) money|money decimal|hstore jsonb?");

  private static final Pattern CAST_ONLY =
      Pattern.compile(
          "int boolean|boolean int|jsonb (boolean|smallint|int|bigint|decimal|float|double)"
              + "|(bit|binary) (int|bigint)|(int|bigint) bit|\\w+range \\w+multirange|array hstore"
              + "|regconfig \\w+|( ?(point|lseg|box|path|polygon|circle)){2}");

  private static final Set<String> NOT_BUILT_IN =
      SqlStdOperatorTable.instance().getOperatorList().stream()
          .map(operator -> operator.getName().toLowerCase(Locale.ROOT))
          .filter(name -> !name.matches("grouping|current_.*|.*_user|json_.*"))
          .collect(Collectors.toSet());

  private static final List<String> WIDER_DATES = List.of("date", "timestamp", "timestamptz");

  /** The name that PostgreSQL has for a type, as far as these rules tell types apart. */
  static String nameOf(RelDataType type) {
    Kind kind = Kind.of(type);
    return type instanceof OpaqueType opaque
        ? opaque.name()
        : switch (type.getSqlTypeName()) {
          case TIMESTAMP_WITH_LOCAL_TIME_ZONE, TIMESTAMP_TZ -> "timestamptz";
          case TIME_WITH_LOCAL_TIME_ZONE, TIME_TZ -> "timetz";
          case UUID -> "uuid";
          default -> kind.isInterval() ? "interval" : kind.word();
        };
  }

  static boolean isUnknown(Expression value) {
    return value instanceof Literal literal
        && literal.value() instanceof NlsString
        && literal.dataType().getSqlTypeName() == SqlTypeName.CHAR;
  }

  static String textOf(Expression unknown) {
    return ((NlsString) requireNonNull(((Literal) unknown).value())).getValue();
  }

  static boolean fitsAnything(RelDataType type) {
    return type instanceof OpaqueType opaque
        ? opaque.labels() == null && !KNOWN.contains(opaque.name())
        : isHostsOwn(type);
  }

  private static boolean isHostsOwn(RelDataType type) {
    return Kind.of(type) == Kind.OTHER && nameOf(type).equals("other");
  }

  /** Of citext so much is known: it is text. */
  private static boolean isCitextAgainst(RelDataType type, RelDataType other) {
    return nameOf(type).equals("citext") && Kind.of(other) != Kind.STRING && !fitsAnything(other);
  }

  @Override
  public boolean knows(RelDataType type) {
    return type instanceof OpaqueType || !isHostsOwn(type);
  }

  @Override
  public RelDataType asText(Expression value) {
    return value.dataType().getSqlTypeName() == SqlTypeName.CHAR && !isUnknown(value)
        ? Kind.STRING.type(typer.types())
        : value.dataType();
  }

  @Override
  public boolean isOverloadedByUsers() {
    return true;
  }

  @Override
  public boolean lacks(String function) {
    return NOT_BUILT_IN.contains(function);
  }

  @Override
  public @Nullable Expression read(UnresolvedLiteral literal) {
    String name = literal.typeName().toLowerCase(Locale.ROOT);
    RelDataType type =
        name.equals("interval") || name.equals("bit")
            ? OpaqueType.of(name)
            : Kind.valueOf(literal.typeName()).type(typer.types());
    try {
      Expression text = Literal.of(literal.text(), typer.types()).withOrigin(literal.origin());
      return cast(literal.origin(), text, type, Cast.Mode.EXPLICIT);
    } catch (AnalysisException e) {
      return new ErrorExpression(literal.origin(), e.diagnostics().get(0));
    }
  }

  @Override
  public Cost cost(Expression value, RelDataType target) {
    if (!isUnknown(value) || nameOf(target).equals("anynonarray")) {
      return cost(value.dataType(), target);
    }
    Kind to = Kind.of(target);
    return !Input.mayBe(textOf(value), target)
            || (to.isInterval() && !(to == Kind.of(intervalType(textOf(value)))))
        ? Cost.IMPOSSIBLE
        : Cost.COERCION;
  }

  static Cost cost(RelDataType source, RelDataType target) {
    Kind from = Kind.of(source);
    Kind to = Kind.of(target);
    String given = nameOf(source);
    String wanted = nameOf(target);
    if (from == Kind.NULL || to == Kind.NULL) {
      return Cost.WIDENING;
    } else if (wanted.equals("anynonarray")) {
      return from == Kind.ARRAY ? Cost.IMPOSSIBLE : Cost.LAST_RESORT;
    } else if (isCitextAgainst(source, target) || isCitextAgainst(target, source)) {
      return Cost.IMPOSSIBLE;
    } else if (fitsAnything(source)) {
      return to == Kind.STRING || fitsAnything(target) ? Cost.WIDENING : Cost.COERCION;
    } else if (fitsAnything(target)) {
      return Cost.LAST_RESORT;
    } else if (from.isNested() || to.isNested()) {
      return Stream.of(Cost.values())
          .filter(
              most ->
                  NestedTypes.partsMatch(
                      source, target, (part, other) -> cost(part, other).compareTo(most) <= 0))
          .findFirst()
          .orElse(Cost.IMPOSSIBLE);
    } else if (from.isNumeric() && to.isNumeric()) {
      // Where an integer could be either, double precision is preferred to numeric.
      boolean plain = to.isIntegral() || from == to || (to == Kind.DOUBLE && from != Kind.DECIMAL);
      return from.compareTo(to) > 0 ? Cost.IMPOSSIBLE : plain ? Cost.WIDENING : Cost.COERCION;
    }
    boolean widens =
        given.equals(wanted)
            ? !to.isInterval() || from == to
            : (WIDER_DATES.contains(given)
                    && WIDER_DATES.indexOf(given) < WIDER_DATES.indexOf(wanted))
                || (wanted.equals("anyrange") && given.endsWith("range"))
                || (from == Kind.TIME && wanted.equals("timetz"))
                || (given.startsWith("macaddr") && wanted.startsWith("macaddr"));
    return widens
        ? Cost.WIDENING
        : from == Kind.TIME && wanted.equals("interval") && !to.isInterval()
            ? Cost.LAST_RESORT
            : Cost.IMPOSSIBLE;
  }

  /** A type alone does not tell a quoted constant from a CHAR, so that gives way to any other. */
  @Override
  public @Nullable RelDataType common(RelDataType left, RelDataType right) {
    Kind first = Kind.of(left);
    Kind second = Kind.of(right);
    Types types = typer.types();
    if (first == Kind.NULL || second == Kind.NULL) {
      return first != Kind.NULL
              || (second == Kind.NULL && left.getSqlTypeName() == SqlTypeName.UNKNOWN)
          ? left
          : right;
    } else if (first == Kind.STRING && second == Kind.STRING) {
      return SqlTypeUtil.equalSansNullability(left, right) ? left : first.type(types);
    } else if (left.getSqlTypeName() == SqlTypeName.CHAR) {
      return second == Kind.DECIMAL ? common(freeNumeric(), right) : right;
    } else if (right.getSqlTypeName() == SqlTypeName.CHAR) {
      return common(right, left);
    } else if (isCitextAgainst(left, right) || isCitextAgainst(right, left)) {
      return null;
    } else if (fitsAnything(left) || fitsAnything(right)) {
      return fitsAnything(left) ? left : right;
    } else if (first.isNested() || second.isNested()) {
      List<RelDataType> parts = new ArrayList<>();
      return NestedTypes.partsMatch(
              left,
              right,
              (one, other) -> {
                RelDataType part = common(List.of(one, other), types);
                return part != null && parts.add(part);
              })
          ? NestedTypes.of(first, parts, NestedTypes.namesOf(left), types)
          : null;
    } else if (first.isExact()
        && second.isExact()
        && (!first.isIntegral() || !second.isIntegral())) {
      return numeric(left, right);
    } else if (first.isInterval() && second.isInterval()) {
      return first == second ? first.type(types) : OpaqueType.of("interval");
    } else if (first == second && nameOf(left).equals(nameOf(right))) {
      return left.getPrecision() < right.getPrecision() ? right : left;
    }
    return cost(left, right).compareTo(Cost.COERCION) <= 0
        ? right
        : cost(right, left).compareTo(Cost.COERCION) <= 0 ? left : null;
  }

  /**
   * Two numerics lose their precision, and if their scales differ the mark of a scale that is
   * PostgreSQL's own. It settles in a few steps, as a recursive query needs.
   */
  private RelDataType numeric(RelDataType left, RelDataType right) {
    int most = PostgresTypeSystem.MOST_DIGITS;
    int scale = Math.max(left.getScale(), right.getScale());
    if (left.getScale() != right.getScale()) {
      return Math.min(left.getPrecision(), right.getPrecision()) == most
          ? freeNumeric()
          : typer.types().decimal(most, scale);
    }
    boolean marked = scale > 0 && Math.max(left.getPrecision(), right.getPrecision()) == most;
    return left.getPrecision() == right.getPrecision() && Kind.of(left) == Kind.of(right)
        ? left
        : typer.types().decimal(marked ? most : most / 2, scale);
  }

  private RelDataType freeNumeric() {
    return typer.types().decimal(PostgresTypeSystem.MOST_DIGITS, PostgresTypeSystem.FREE_SCALE);
  }

  @Override
  public boolean canAssign(RelDataType target, RelDataType source, TypeChecker host) {
    Kind from = Kind.of(source);
    Kind to = Kind.of(target);
    String pair = nameOf(source) + " " + nameOf(target);
    if (from.isNested() && to.isNested()) {
      return NestedTypes.partsMatch(target, source, (part, given) -> canAssign(part, given, host));
    }
    return to == Kind.STRING
        || nameOf(target).equals("citext")
        || source.getSqlTypeName() == SqlTypeName.CHAR
        || cost(source, target) != Cost.IMPOSSIBLE
        || (from.isNumeric() && to.isNumeric())
        || ASSIGNED.matcher(pair).matches();
  }

  @Override
  public Expression cast(Origin origin, Expression value, RelDataType wanted, Cast.Mode mode) {
    RelDataType source = value.dataType();
    Kind from = Kind.of(source);
    Kind to = Kind.of(wanted);
    boolean implicit = mode == Cast.Mode.IMPLICIT;
    if ((wanted instanceof OpaqueType opaque && PSEUDO.contains(opaque.name()))
        || (wanted instanceof OpaqueType && source.equals(wanted))
        || (!implicit && from.isInterval() && nameOf(wanted).equals("interval"))) {
      return value;
    } else if (isUnknown(value) && to != Kind.STRING) {
      return constant(origin, textOf(value), wanted, mode);
    } else if (!implicit && !mayCast(source, wanted)) {
      throw ErrorClass.INVALID_CAST
          .at(origin, "Cannot cast " + source + " to " + wanted)
          .toException();
    }
    RelDataType type = wanted;
    if (to == Kind.DECIMAL
        && wanted.getPrecision() == PostgresTypeSystem.MOST_DIGITS
        && wanted.getScale() == (implicit ? 0 : PostgresTypeSystem.FREE_SCALE)) {
      // A numeric without a precision keeps the scale of what it is made from.
      type =
          from.isExact()
              ? typer.types().decimal(source.getPrecision(), source.getScale())
              : freeNumeric();
    }
    if (isHosts(value, type, implicit)) {
      return byHost(origin, value, type, mode);
    }
    boolean runs = Output.converts(source, type);
    Cast cast = typer.castBy(runs ? Output.class : null, "convert", origin, value, type, mode);
    return runs && to == Kind.STRING && type.getPrecision() >= 0
        ? byHost(
            origin,
            typer.castBy(Output.class, "convert", origin, value, to.type(typer.types()), mode),
            type,
            mode)
        : cast;
  }

  private boolean mayCast(RelDataType source, RelDataType target) {
    return (Kind.of(source).isNested() && Kind.of(target).isNested())
        ? NestedTypes.partsMatch(source, target, this::mayCast)
            || (Kind.of(source) == Kind.ARRAY
                && Kind.of(target) == Kind.ARRAY
                && mayCast(requireNonNull(source.getComponentType()), target))
        : Kind.of(source) == Kind.STRING
            || (Kind.of(source).isNumeric() && Kind.of(target).isNumeric())
            || nameOf(source).equals("citext")
            || canAssign(target, source, typer)
            || CAST_ONLY.matcher(nameOf(source) + " " + nameOf(target)).matches();
  }

  private Expression byHost(Origin origin, Expression value, RelDataType type, Cast.Mode mode) {
    return mode == Cast.Mode.IMPLICIT || type instanceof OpaqueType
        ? typer.host().coerce(value, type)
        : typer.byHost(
            UnresolvedFunction.of(
                origin, SqlStdOperatorTable.CAST, value, new TypeSpec(origin, type, mode)),
            true);
  }

  /** Whether Calcite's cast means the same, so that a database or a host's engine can run it. */
  private boolean isHosts(Expression value, RelDataType type, boolean implicit) {
    RelDataType source = value.dataType();
    Kind from = Kind.of(source);
    Kind to = Kind.of(type);
    if (from == Kind.NULL || to == Kind.NULL || !knows(source) || !knows(type)) {
      return true;
    } else if (from.isNested() || to.isNested()) {
      return from == to
          && (implicit
              ? NestedTypes.isHeldAs(source, type) || OperatorCall.isA(value, SqlKind.ROW)
              : isUntypedArray(source));
    } else if (from.isNumeric() && to.isNumeric()) {
      return from.isExact() || to == Kind.DOUBLE || from == to;
    } else if (source.getSqlTypeName() == SqlTypeName.CHAR && to == Kind.STRING) {
      // As text, a CHAR loses its padding.
      return isUnknown(value) || type.getSqlTypeName() == SqlTypeName.CHAR;
    }
    return from == to
        ? !(type instanceof OpaqueType) && nameOf(source).equals(nameOf(type))
        : (from == Kind.DATE && to == Kind.TIMESTAMP)
            || (from == Kind.TIMESTAMP && to == Kind.DATE);
  }

  private static boolean isUntypedArray(RelDataType type) {
    return type.getComponentType() != null && Kind.of(type.getComponentType()) == Kind.NULL;
  }

  /** A quoted constant is read at once, so that a bad one is an error before anything runs. */
  private Expression constant(Origin origin, String text, RelDataType wanted, Cast.Mode mode) {
    Types types = typer.types();
    DateString date = Kind.of(wanted) == Kind.DATE ? PlainDates.read(text) : null;
    if (date != null) {
      return new Literal(origin, date, types.of(SqlTypeName.DATE));
    } else if (!Input.mayBe(text, wanted)) {
      throw notAValue(origin, text, wanted).toException();
    }
    boolean implicit = mode == Cast.Mode.IMPLICIT;
    RelDataType type = nameOf(wanted).equals("interval") && !implicit ? intervalType(text) : wanted;
    Object value = Input.read(text, Kind.of(type));
    if (value instanceof BigDecimal number && Kind.of(type).isExact()) {
      BigDecimal plain = number.setScale(Math.max(0, number.scale()));
      int digits = Math.max(plain.precision(), plain.scale());
      return cast(
          origin,
          new Literal(
              origin,
              plain,
              Kind.of(type).isIntegral()
                  ? types.withNullability(type, false)
                  : types.decimal(digits, plain.scale())),
          type,
          mode);
    } else if (value instanceof Double number && (!Double.isFinite(number) || number == 0)) {
      // A literal of Calcite's cannot hold these, nor the sign of a zero.
      return typer.castBy(Output.class, "convert", origin, Literal.of(text, types), type, mode);
    } else if (value != null) {
      return new Literal(origin, value, types.withNullability(type, false));
    }
    return typer.castBy(
        Output.isEnum(type) ? Output.class : null,
        "label",
        origin,
        Literal.of(text, types),
        type,
        mode);
  }

  static Diagnostic notAValue(Origin origin, String text, RelDataType type) {
    return ErrorClass.INVALID_LITERAL.at(origin, "'" + text + "' is not a value of type " + type);
  }

  /** One of Calcite's two kinds of interval, if either holds the value. */
  private RelDataType intervalType(String text) {
    return Stream.of(Kind.DT, Kind.YM)
        .filter(kind -> Input.read(text, kind) != null)
        .map(kind -> kind.type(typer.types()))
        .findFirst()
        .orElse(OpaqueType.of("interval"));
  }
}
