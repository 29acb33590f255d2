package dev.aragonite.calcite.values;

import static org.apache.calcite.sql.fun.SqlInternalOperators.THROW_UNLESS;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.CONCAT_WS_POSTGRESQL;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.DATETIME_TRUNC;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.DATE_FROM_UNIX_DATE;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.DATE_PART;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.DATE_TRUNC;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.ILIKE;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.LEFT;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.LOG;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.LOG_POSTGRES;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.LPAD;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.PARSE_DATE;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.PARSE_DATETIME;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.PARSE_TIME;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.PARSE_TIMESTAMP;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP_CONTAINS;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP_EXTRACT;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP_EXTRACT_ALL;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP_INSTR;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP_LIKE;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP_REPLACE_2;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP_REPLACE_3;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP_REPLACE_4;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP_REPLACE_5;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP_REPLACE_5_ORACLE;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP_REPLACE_6;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP_REPLACE_BIG_QUERY_3;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP_REPLACE_PG_3;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.REGEXP_REPLACE_PG_4;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.RIGHT;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.RLIKE;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.RPAD;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.SAFE_CAST;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.SPLIT_PART;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.STRING_TO_ARRAY;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.TIMESTAMP_MILLIS;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.TIMESTAMP_SECONDS;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.TIMESTAMP_TRUNC;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.TO_CHAR_PG;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.TRANSLATE3;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.TRUNC_BIG_QUERY;
import static org.apache.calcite.sql.fun.SqlLibraryOperators.TRY_CAST;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.ABS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CAST;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CEIL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CHARACTER_LENGTH;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CHAR_LENGTH;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CHECKED_DIVIDE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CHECKED_MINUS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CHECKED_MULTIPLY;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CHECKED_PLUS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.DATETIME_PLUS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.DIVIDE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.EQUALS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.EXTRACT;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.FLOOR;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.GREATER_THAN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.GREATER_THAN_OR_EQUAL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.INITCAP;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_DISTINCT_FROM;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NOT_DISTINCT_FROM;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LESS_THAN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LESS_THAN_OR_EQUAL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LIKE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LOG10;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MINUS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MINUS_DATE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MULTIPLY;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.NEGATED_POSIX_REGEX_CASE_INSENSITIVE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.NEGATED_POSIX_REGEX_CASE_SENSITIVE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.NOT_EQUALS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.OVERLAY;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.PLUS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.POSITION;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.POSIX_REGEX_CASE_INSENSITIVE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.POSIX_REGEX_CASE_SENSITIVE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.QUANTIFY_OPERATORS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.ROUND;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.SEARCH;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.SIMILAR_TO;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.SUBSTRING;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.TRIM;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.TRUNCATE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.UNARY_MINUS;

import com.google.common.collect.Lists;
import dev.aragonite.calcite.typing.WideDecimals;
import dev.aragonite.tree.Nodes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.util.Sarg;

/** Puts our own code in place of each call that Calcite's runtime fails on or gets wrong. */
public final class Implementations extends RexShuttle {
  private interface Entry extends BiFunction<Implementations, RexCall, RexNode> {}

  /** By identity, since the libraries' variants of one function are equal. */
  private static final IdentityHashMap<SqlOperator, Entry> TABLE = new IdentityHashMap<>();

  private static final Pattern FINE_FRACTION = Pattern.compile("\\.\\d{3}0*[1-9]");

  static {
    define(Implementations::cast, CAST, SAFE_CAST, TRY_CAST);

    define(Implementations::comparison, EQUALS, NOT_EQUALS, IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM);
    define(Implementations::comparison, LESS_THAN, LESS_THAN_OR_EQUAL);
    define(Implementations::comparison, GREATER_THAN, GREATER_THAN_OR_EQUAL);
    define(Implementations::quantified, QUANTIFY_OPERATORS.toArray(SqlOperator[]::new));
    define(Implementations::search, SEARCH);
    define(method(ViewChecks.class, "require"), THROW_UNLESS);

    define(sum("add"), PLUS, CHECKED_PLUS);
    define(sum("subtract"), MINUS, CHECKED_MINUS);
    define(whole("negate"), UNARY_MINUS);
    define(whole("abs"), ABS);
    // By kind, as the operators & and ^ are not in every version of Calcite.
    SqlStdOperatorTable.instance().getOperatorList().stream()
        .filter(
            each -> each.getKind().belongsTo(Set.of(SqlKind.BITAND, SqlKind.BITOR, SqlKind.BITXOR)))
        .forEach(each -> define(method(WholeNumbers.class, "bitwise", each.getKind()), each));
    define(Implementations::product, MULTIPLY, CHECKED_MULTIPLY);
    define(Implementations::quotient, DIVIDE, CHECKED_DIVIDE);
    define(rounding(RoundingMode.HALF_UP), ROUND);
    define(rounding(RoundingMode.DOWN), TRUNCATE, TRUNC_BIG_QUERY);
    define(method(Numbers.class, "log"), LOG);
    define(method(Numbers.class, "logToBase"), LOG10, LOG_POSTGRES);

    define(Implementations::datetimeArithmetic, DATETIME_PLUS, MINUS_DATE);
    define(Implementations::rounded, FLOOR, CEIL, DATE_TRUNC, TIMESTAMP_TRUNC, DATETIME_TRUNC);
    define(method(Datetimes.class, "parse", SqlTypeName.DATE), PARSE_DATE);
    define(method(Datetimes.class, "parse", SqlTypeName.TIME), PARSE_TIME);
    define(
        method(Datetimes.class, "parse", SqlTypeName.TIMESTAMP), PARSE_DATETIME, PARSE_TIMESTAMP);
    define(method(Datetimes.class, "since1970", 1L, SqlTypeName.DATE), DATE_FROM_UNIX_DATE);
    define(method(Datetimes.class, "since1970", 1L, SqlTypeName.TIMESTAMP), TIMESTAMP_MILLIS);
    define(method(Datetimes.class, "since1970", 1000L, SqlTypeName.TIMESTAMP), TIMESTAMP_SECONDS);
    define(Implementations::formatted, TO_CHAR_PG);
    define(Implementations::extracted, EXTRACT, DATE_PART);

    define(method(Texts.class, "length"), CHAR_LENGTH, CHARACTER_LENGTH);
    define(method(Texts.class, "substring"), SUBSTRING);
    define(method(Texts.class, "left"), LEFT);
    define(method(Texts.class, "right"), RIGHT);
    define(method(Texts.class, "pad", true), LPAD);
    define(method(Texts.class, "pad", false), RPAD);
    define(method(Texts.class, "position"), POSITION);
    define(method(Texts.class, "overlay"), OVERLAY);
    define(method(Texts.class, "translate"), TRANSLATE3);
    define(method(Texts.class, "initcap"), INITCAP);
    define(method(Texts.class, "split"), STRING_TO_ARRAY);
    define(method(Texts.class, "part"), SPLIT_PART);
    define(Implementations::trim, TRIM);
    define(Implementations::joined, CONCAT_WS_POSTGRESQL);

    define(method(LikePatterns.class, "like", false), LIKE);
    define(method(LikePatterns.class, "like", true), ILIKE);
    define(method(LikePatterns.class, "similar"), SIMILAR_TO);
    define(method(Regexes.class, "contains"), RLIKE, REGEXP, REGEXP_LIKE, REGEXP_CONTAINS);
    define(method(Regexes.class, "posix", "c", true), POSIX_REGEX_CASE_SENSITIVE);
    define(method(Regexes.class, "posix", "i", true), POSIX_REGEX_CASE_INSENSITIVE);
    define(method(Regexes.class, "posix", "c", false), NEGATED_POSIX_REGEX_CASE_SENSITIVE);
    define(method(Regexes.class, "posix", "i", false), NEGATED_POSIX_REGEX_CASE_INSENSITIVE);
    define(method(Regexes.class, "extractAll"), REGEXP_EXTRACT_ALL);
    define(optional("extract", 2, 1, 1), REGEXP_EXTRACT);
    define(optional("position", 2, 1, 1, 0), REGEXP_INSTR);
    define(optional("replace", 2, "", 1, 0, ""), REGEXP_REPLACE_2, REGEXP_REPLACE_3);
    define(optional("replace", 4, 0, ""), REGEXP_REPLACE_4, REGEXP_REPLACE_6);
    define(method(Regexes.class, "replace"), REGEXP_REPLACE_5, REGEXP_REPLACE_5_ORACLE);
    define(optional("replacePosix", 3, ""), REGEXP_REPLACE_PG_3, REGEXP_REPLACE_PG_4);
    define(method(Regexes.class, "replaceAll"), REGEXP_REPLACE_BIG_QUERY_3);
  }

  private final RexBuilder builder;
  private final SqlConformance conformance;

  public Implementations(RelOptCluster cluster) {
    this(
        cluster.getRexBuilder(),
        cluster
            .getPlanner()
            .getContext()
            .maybeUnwrap(CalciteConnectionConfig.class)
            .orElse(CalciteConnectionConfig.DEFAULT)
            .conformance());
  }

  public Implementations(RexBuilder builder, SqlConformance conformance) {
    this.builder = builder;
    this.conformance = conformance;
  }

  @Override
  public RexNode visitCall(RexCall original) {
    TextOperands.check(original);
    RexCall call = (RexCall) super.visitCall(original);
    Entry entry = TABLE.get(call.getOperator());
    return entry == null ? call : entry.apply(this, call);
  }

  /** Calcite would drop what is finer than a millisecond. */
  @Override
  public RexNode visitLiteral(RexLiteral literal) {
    if (literal.getTypeName() != SqlTypeName.SARG && isFine(literal.getType())) {
      Object value = literal.getValueAs(Comparable.class);
      if (value instanceof BigDecimal amount
          ? amount.stripTrailingZeros().scale() > 0
          : FINE_FRACTION.matcher(String.valueOf(value)).find()) {
        throw TextValues.tooFine(literal);
      }
    }
    return literal;
  }

  /** Calcite would cut and pad a parameter to its type in UTF-16 units. */
  @Override
  public RexNode visitDynamicParam(RexDynamicParam parameter) {
    RelDataType type = parameter.getType();
    return SqlTypeUtil.isCharacter(type) && type.getPrecision() >= 0 && !type.equals(anyText())
        ? cast(castTo(type, builder.makeDynamicParam(anyText(), parameter.getIndex())))
        : parameter;
  }

  private RelDataType anyText() {
    RelDataTypeFactory types = builder.getTypeFactory();
    return types.createTypeWithNullability(types.createSqlType(SqlTypeName.VARCHAR), true);
  }

  private static boolean isFine(RelDataType type) {
    return SqlTypeUtil.isInterval(type)
        || (SqlTypeUtil.isDatetime(type) && type.getPrecision() > 3);
  }

  private static void define(Entry entry, SqlOperator... operators) {
    Arrays.stream(operators).forEach(operator -> TABLE.put(operator, entry));
  }

  private static Entry method(Class<?> owner, String name, Object... constants) {
    return (self, call) -> self.call(call, owner, name, constants);
  }

  /** A method of {@link Regexes}, with a default for each operand after the required ones. */
  private static Entry optional(String name, int required, Object... defaults) {
    return (self, call) ->
        self.call(
            call,
            Regexes.class,
            name,
            Arrays.copyOfRange(defaults, call.operandCount() - required, defaults.length));
  }

  private static Entry whole(String name) {
    return (self, call) -> self.wholeArithmetic(call, name);
  }

  /** Calcite takes an instant and an interval for two numbers, and so a month for a millisecond. */
  private static Entry sum(String name) {
    return (self, call) -> {
      List<RexNode> operands = call.getOperands();
      return isInstant(call)
          ? self.datetimeArithmetic(
              call.clone(
                  call.getType(), isInstant(operands.get(0)) ? operands : Lists.reverse(operands)))
          : self.wholeArithmetic(call, name);
    };
  }

  private static Entry rounding(RoundingMode mode) {
    return (self, call) ->
        Numbers.isPlain(call.getType())
            ? self.call(call, Numbers.class, "round", mode, nameOf(call))
            : call;
  }

  private RexNode call(RexCall call, Class<?> owner, String name, Object... constants) {
    return MethodOperator.call(builder, call, owner, name, constants);
  }

  private static SqlTypeName nameOf(RexNode value) {
    return value.getType().getSqlTypeName();
  }

  private RexNode cast(RexCall cast) {
    RexNode value = cast.getOperands().get(0);
    RelDataType source = value.getType();
    RelDataType target = cast.getType();
    RelDataTypeFactory types = builder.getTypeFactory();
    if (RexLiteral.isNullLiteral(value)) {
      return cast;
    } else if (cast.operandCount() > 1) {
      return cast.isA(SqlKind.CAST) && Casts.isLocalDatetime(nameOf(cast))
          ? call(cast, Datetimes.class, "read", nameOf(cast))
          : cast;
    } else if (SqlTypeUtil.isDecimal(source) && WideDecimals.isWide(target, types)) {
      return call(cast, Numbers.class, "widen", target.getScale());
    } else if (isInstant(value) != isInstant(cast) && SqlTypeUtil.isDatetime(source)) {
      return castThroughLocalTime(cast, value);
    }
    return Casts.isOurs(source, target)
        ? call(
            cast,
            Casts.class,
            cast.isA(SqlKind.CAST) ? "cast" : "tryCast",
            source.getSqlTypeName(),
            SqlTypeUtil.isInterval(source) ? source.getScale() : source.getPrecision(),
            target.getSqlTypeName(),
            target.getPrecision(),
            target.getScale(),
            Casts.rounding(source, target, types))
        : cast;
  }

  /** Calcite goes by way of text, which has no fraction of a second. */
  private RexNode castThroughLocalTime(RexCall cast, RexNode value) {
    if (nameOf(value) == SqlTypeName.TIMESTAMP) {
      RexNode cut = cast(castTo(timestampLike(cast), value));
      return call(cast.clone(cast.getType(), List.of(cut)), Datetimes.class, "instant");
    }
    return isInstant(value) && Casts.isLocalDatetime(nameOf(cast))
        ? cast(cast.clone(cast.getType(), List.of(localTime(value))))
        : cast;
  }

  private RexCall castTo(RelDataType type, RexNode value) {
    return (RexCall) builder.makeAbstractCast(type, value, false);
  }

  private RelDataType timestampLike(RexNode value) {
    RelDataTypeFactory types = builder.getTypeFactory();
    return types.createTypeWithNullability(
        types.createSqlType(SqlTypeName.TIMESTAMP, value.getType().getPrecision()),
        value.getType().isNullable());
  }

  private static boolean isInstant(RexNode value) {
    return nameOf(value) == SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
  }

  private RexNode localTime(RexNode instant) {
    return call(castTo(timestampLike(instant), instant), Datetimes.class, "local");
  }

  private RexNode comparison(RexCall call) {
    boolean equality = !call.isA(SqlKind.ORDER_COMPARISON);
    RelDataType left = call.getOperands().get(0).getType();
    RelDataType right = call.getOperands().get(1).getType();
    if (!Comparisons.isOurs(left, right, equality)) {
      return call;
    }
    boolean ofNulls = call.isA(SqlKind.IS_DISTINCT_FROM) || call.isA(SqlKind.IS_NOT_DISTINCT_FROM);
    return call(call, Comparisons.class, ofNulls ? "holdsOfNulls" : "holds", call.getKind());
  }

  private RexNode quantified(RexCall call) {
    RelDataType element = call.getOperands().get(1).getType().getComponentType();
    SqlKind comparison = ((SqlQuantifyOperator) call.getOperator()).comparisonKind;
    return element != null
            && Comparisons.isOurs(call.getOperands().get(0).getType(), element, false)
        ? call(call, Comparisons.class, "quantified", comparison, call.isA(SqlKind.ALL))
        : call;
  }

  /** Calcite would write its own comparisons for the ranges. */
  private RexNode search(RexCall call) {
    RelDataType type = call.getOperands().get(0).getType();
    return call.getOperands().get(1) instanceof RexLiteral ranges
            && ranges.getValue() instanceof Sarg<?> sarg
            && (isFine(ranges.getType())
                || Comparisons.isOurs(type, type, sarg.isPoints() || sarg.isComplementedPoints()))
        ? RexUtil.expandSearch(builder, null, call).accept(this)
        : call;
  }

  private RexNode wholeArithmetic(RexCall call, String name) {
    return SqlTypeName.INT_TYPES.contains(nameOf(call))
        ? call(call, WholeNumbers.class, name, WholeNumbers.primitiveOf(nameOf(call)).size)
        : call;
  }

  private RexNode product(RexCall call) {
    return SqlTypeUtil.isInterval(call.getType())
        ? call(call, Datetimes.class, "multiply", nameOf(call))
        : wholeArithmetic(call, "multiply");
  }

  private RexNode quotient(RexCall call) {
    if (SqlTypeUtil.isInterval(call.getType())) {
      return call(call, Datetimes.class, "divide", nameOf(call));
    } else if (SqlTypeUtil.isDecimal(call.getType())) {
      return call(call, Numbers.class, "divide", call.getType().getScale());
    }
    // A quotient is too large only for the least number divided by -1.
    return call.getOperands().get(1) instanceof RexLiteral divisor
            && divisor.getValue() instanceof Number number
            && number.longValue() > 0
        ? call
        : wholeArithmetic(call, "divide");
  }

  private RexNode datetimeArithmetic(RexCall call) {
    SqlTypeName left = nameOf(call.getOperands().get(0));
    SqlTypeName right = nameOf(call.getOperands().get(1));
    SqlTypeName result = nameOf(call);
    if (SqlTypeName.YEAR_INTERVAL_TYPES.contains(result)) {
      return call(call, Datetimes.class, "monthsBetween", left, right);
    } else if (isInstant(call) && SqlTypeName.YEAR_INTERVAL_TYPES.contains(right)) {
      return inLocalTime(call, this::datetimeArithmetic);
    } else if (isInstant(call)
        && SqlTypeName.DAY_INTERVAL_TYPES.contains(right)
        && right.getStartUnit() == TimeUnit.DAY) {
      return call(call, Datetimes.class, "shiftInstant", call.getOperator().getName().equals("-"));
    }
    return (result == SqlTypeName.DATE || result == SqlTypeName.TIMESTAMP)
            && SqlTypeName.INTERVAL_TYPES.contains(right)
        ? call(
            call,
            Datetimes.class,
            "shift",
            call.getOperator().getName().equals("-"),
            left,
            right,
            result)
        : call;
  }

  private RexNode rounded(RexCall call) {
    SqlTypeName result = nameOf(call);
    SqlTypeName value = nameOf(call.getOperands().get(0));
    if (result == SqlTypeName.DATE || result == SqlTypeName.TIMESTAMP) {
      return call(call, Datetimes.class, "round", call.isA(SqlKind.CEIL), value, result);
    }
    return isInstant(call) && value == result ? inLocalTime(call, this::rounded) : call;
  }

  /** A step of the calendar from an instant; Calcite mixes UTC with the connection's zone. */
  private RexNode inLocalTime(RexCall call, Function<RexCall, RexNode> implement) {
    RexNode local = localTime(call.getOperands().get(0));
    RexCall step = call.clone(timestampLike(call), List.of(local, call.getOperands().get(1)));
    return cast(castTo(call.getType(), implement.apply(step)));
  }

  /** Calcite takes an instant's hour in UTC, and counts the epoch from its local time. */
  private RexNode extracted(RexCall extract) {
    RexNode unit = extract.getOperands().get(0);
    RexNode value = extract.getOperands().get(1);
    if (unit instanceof RexLiteral flag
        && flag.getValue() == TimeUnitRange.EPOCH
        && (isInstant(value) || nameOf(value) == SqlTypeName.TIMESTAMP)) {
      return call(extract, Datetimes.class, "epoch");
    }
    return isInstant(value)
        ? extract.clone(extract.getType(), List.of(unit, localTime(value)))
        : extract;
  }

  private RexNode formatted(RexCall call) {
    return nameOf(call.getOperands().get(0)) == SqlTypeName.TIMESTAMP
        ? call(call, Datetimes.class, "format")
        : call;
  }

  private RexNode trim(RexCall call) {
    return call(call, Texts.class, "trim", conformance.allowExtendedTrim());
  }

  /** Calcite joins the Java forms of the values, which for a date is a count of days. */
  private RexNode joined(RexCall call) {
    return call.clone(
        call.getType(),
        Nodes.map(
            call.getOperands(),
            value ->
                SqlTypeUtil.isDatetime(value.getType())
                        || SqlTypeUtil.isInterval(value.getType())
                        || SqlTypeUtil.isDecimal(value.getType())
                    ? cast(castTo(anyText(), value))
                    : value));
  }
}
