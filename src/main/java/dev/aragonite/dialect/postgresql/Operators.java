package dev.aragonite.dialect.postgresql;

import static java.util.Objects.requireNonNull;

import dev.aragonite.dialect.function.CallSite;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OpaqueType;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.Parameter;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Types the operators and conditionals whose operands must come to one type. */
public final class Operators {
  /** These have no equality. */
  static final Set<String> UNORDERED = Set.of("json", "xml", "jsonpath");

  private Operators() {}

  public static Expression first(CallSite site) {
    return site.operands().get(0);
  }

  /** The type of those that have one; a quoted constant takes it. */
  private static RelDataType commonType(CallSite site, List<Expression> values) {
    List<Expression> typed = Nodes.filter(values, value -> !PostgresConversions.isUnknown(value));
    RelDataType type = site.commonType(typed.isEmpty() ? values : typed);
    if (Kind.of(type) != Kind.STRING
        && !PostgresConversions.fitsAnything(type)
        && Nodes.any(typed, value -> Kind.of(value) == Kind.STRING && !value.foldable())) {
      throw site.mismatch();
    }
    if (typed.size() == values.size()
        && !Nodes.all(values, value -> value instanceof Parameter && Kind.of(value) == Kind.NULL)) {
      return type;
    }
    return Kind.of(type) == Kind.NULL || Kind.of(type) == Kind.STRING
        ? Kind.STRING.type(site.types())
        : site.commonType(values);
  }

  public static Expression compare(CallSite site) {
    SqlOperator operator = requireNonNull(site.call().operator());
    List<Expression> operands = site.written();
    if (Nodes.all(operands, operand -> OperatorCall.isA(operand, SqlKind.ROW))) {
      return site.host(operator, rows(site, operands));
    }
    operands = comparable(site, operands);
    RelDataType type = operands.get(0).dataType();
    boolean byLabel =
        type instanceof OpaqueType opaque
            && opaque.labels() != null
            && !operator.getKind().belongsTo(SqlKind.ORDER_COMPARISON)
            && operator.getKind() != SqlKind.BETWEEN;
    return type instanceof OpaqueType && !byLabel
        ? site.run(null, "", site.types().bool(true), operands)
        : site.host(operator, operands);
  }

  /** A row passes if all its fields do. A parameter gets its type from its other uses. */
  public static Expression nullTest(CallSite site) {
    Expression value = site.written().get(0);
    if (OperatorCall.isA(value, SqlKind.ROW)) {
      SqlOperator test = requireNonNull(site.call().operator());
      return site.host(
          SqlStdOperatorTable.AND,
          Nodes.map(value.children(), field -> site.host(test, List.of(field))));
    } else if (value.dataType().isStruct()) {
      return site.run(null, "", site.types().bool(false), site.written());
    }
    return site.host(
        requireNonNull(site.call().operator()),
        List.of(
            value.contains(NodeKind.UNTYPED_PARAMETER)
                ? site.cast(value, site.types().of(SqlTypeName.ANY))
                : value));
  }

  /** Rows with the fields at each position in one type. */
  private static List<Expression> rows(CallSite site, List<Expression> rows) {
    int width = rows.get(0).children().size();
    if (rows.stream().anyMatch(row -> row.children().size() != width)) {
      throw site.mismatch();
    }
    List<List<Expression>> columns =
        IntStream.range(0, width)
            .mapToObj(i -> comparable(site, Nodes.map(rows, row -> row.children().get(i))))
            .toList();
    return IntStream.range(0, rows.size())
        .mapToObj(
            i ->
                site.host(
                    SqlStdOperatorTable.ROW,
                    columns.stream().map(column -> column.get(i)).toList()))
        .toList();
  }

  private static List<Expression> comparable(CallSite site, List<Expression> operands) {
    // The host compares exact numbers without loss.
    if (Nodes.all(operands, operand -> Kind.of(operand).isExact())) {
      return operands;
    }
    RelDataType common = commonType(site, operands);
    Kind kind = Kind.of(common);
    if (common instanceof OpaqueType opaque && UNORDERED.contains(opaque.name())) {
      throw site.mismatch();
    } else if (kind == Kind.STRING
        && Nodes.any(
            operands,
            operand ->
                operand.dataType().getSqlTypeName() == SqlTypeName.CHAR && !operand.foldable())) {
      // Blanks at the end do not count against a column of CHAR.
      return Nodes.map(
          operands,
          operand ->
              operand.dataType().getSqlTypeName() == SqlTypeName.CHAR
                  ? site.call("rtrim", List.of(operand))
                  : site.cast(operand, kind.type(site.types())));
    }
    RelDataType type =
        kind == Kind.STRING
            ? kind.type(site.types())
            : kind == Kind.FLOAT && Nodes.any(operands, operand -> Kind.of(operand).isExact())
                ? Kind.DOUBLE.type(site.types())
                : common;
    return Nodes.map(
        operands,
        operand ->
            operand.dataType().getSqlTypeName() == SqlTypeName.VARCHAR && kind == Kind.STRING
                ? operand
                : site.cast(operand, type));
  }

  /** {@code x = ANY (array)}. */
  public static Expression quantified(CallSite site) {
    SqlQuantifyOperator operator = (SqlQuantifyOperator) requireNonNull(site.call().operator());
    Expression value = site.written().get(0);
    Expression array = site.written().get(1);
    RelDataType element = array.dataType().getComponentType();
    if (element == null
        && Kind.of(array) != Kind.NULL
        && !PostgresConversions.isUnknown(array)
        && !PostgresConversions.fitsAnything(array.dataType())) {
      throw site.mismatch();
    }
    RelDataType type =
        site.types()
            .withNullability(
                commonType(
                    site,
                    element == null
                        ? List.of(value)
                        : List.of(value, Literal.nullOf(element, site.types()))),
                true);
    type =
        Kind.of(type) == Kind.STRING
            ? site.types().withNullability(Kind.STRING.type(site.types()), true)
            : type;
    List<Expression> operands =
        List.of(
            site.cast(value, type),
            site.cast(array, site.types().factory().createArrayType(type, -1)));
    return type instanceof OpaqueType
        ? site.run(null, "", site.types().bool(true), operands)
        : site.host(operator, operands);
  }

  private static List<Expression> inOneType(CallSite site, List<Expression> values) {
    RelDataType type = commonType(site, values);
    // The result may keep the padding of a CHAR, and yet have no one length.
    boolean isMixed = type.getSqlTypeName() == SqlTypeName.VARCHAR;
    return Nodes.map(
        values,
        value ->
            isMixed
                    && value.dataType().getSqlTypeName() == SqlTypeName.CHAR
                    && value.dataType().getPrecision() > 1
                    && !PostgresConversions.isUnknown(value)
                ? site.call("$a char beside a string of another length", List.of(value))
                : site.cast(value, type));
  }

  /** The host gives plain ANY for values of an opaque type. */
  private static Expression keeping(CallSite site, Expression value, Expression call) {
    return value.dataType() instanceof OpaqueType ? site.retyped(call, value.dataType()) : call;
  }

  public static Expression caseWhen(CallSite site) {
    List<Expression> operands =
        CallSite.withResults(site.written(), values -> inOneType(site, values));
    return keeping(site, operands.get(1), site.host(SqlStdOperatorTable.CASE, operands));
  }

  public static Expression coalesce(CallSite site) {
    List<Expression> values = inOneType(site, site.written());
    return values.size() == 1
        ? values.get(0)
        : keeping(site, values.get(0), site.host(SqlStdOperatorTable.COALESCE, values));
  }

  public static Expression nullIf(CallSite site) {
    List<Expression> values = inOneType(site, site.written());
    Expression first = values.get(0);
    return first.dataType() instanceof OpaqueType
        ? site.run(null, "", first.dataType(), values)
        : site.host(SqlStdOperatorTable.NULLIF, values);
  }

  /** GREATEST and LEAST, which pass over NULLs. */
  public static Expression extreme(CallSite site) {
    List<Expression> values = inOneType(site, site.written());
    RelDataType type = values.get(0).dataType();
    boolean runs = !(type instanceof OpaqueType) && !Kind.of(type).isNested();
    return site.run(runs ? Operators.class : null, site.name(), type, values);
  }

  public static @Nullable Object greatest(@Nullable Object... values) {
    return Stream.of(values).filter(Objects::nonNull).max(Operators::order).orElse(null);
  }

  public static @Nullable Object least(@Nullable Object... values) {
    return Stream.of(values).filter(Objects::nonNull).min(Operators::order).orElse(null);
  }

  public static Expression array(CallSite site) {
    List<Expression> written = site.written();
    RelDataType type = written.isEmpty() ? Kind.NULL.type(site.types()) : commonType(site, written);
    RelDataType element = Kind.of(type) == Kind.STRING ? Kind.STRING.type(site.types()) : type;
    List<Expression> values = Nodes.map(written, value -> site.cast(value, element));
    // An array of arrays is one array of more dimensions, which only its value tells.
    return Kind.of(element) == Kind.ARRAY
        ? site.run(null, "", element, values)
        : written.isEmpty() || element instanceof OpaqueType
            ? site.run(
                Operators.class,
                "listOf",
                site.types()
                    .factory()
                    .createArrayType(site.types().withNullability(element, true), -1),
                values)
            : site.host(SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR, values);
  }

  public static List<@Nullable Object> listOf(@Nullable Object... elements) {
    return Arrays.asList(elements);
  }

  /** A backslash escapes unless another character is named. */
  public static Expression like(CallSite site) {
    List<Expression> operands = new ArrayList<>(site.operands());
    if (Kind.of(site.written().get(0)) == Kind.STRING) {
      // Here the padding of a CHAR counts.
      operands.set(0, site.written().get(0));
    }
    boolean plain = operands.get(1) instanceof Literal pattern && CallSite.lacksBackslash(pattern);
    if (operands.size() == 2 && !plain) {
      operands.add(Literal.of("\\", site.types()));
    }
    String name = site.name();
    for (int i = 0; i < 2 && (name.endsWith("ilike") || name.endsWith("*")); i++) {
      operands.set(i, site.call("lower", List.of(operands.get(i))));
    }
    return site.host(
        name.startsWith("not") || name.startsWith("!")
            ? SqlStdOperatorTable.NOT_LIKE
            : SqlStdOperatorTable.LIKE,
        operands);
  }

  @SuppressWarnings("unchecked")
  private static int order(Object left, Object right) {
    return ((Comparable<Object>) left).compareTo(right);
  }

  public static @Nullable Object element(List<?> array, int position) {
    return position < 1 || position > array.size() ? null : array.get(position - 1);
  }

  public static List<?> gather(List<?> values) {
    return new ArrayList<>(values);
  }

  /** {@code date(x)} and the like. */
  public static Expression castByName(CallSite site) {
    return site.explicitCast(site.written().get(0), site.resultType());
  }

  public static Expression count(CallSite site) {
    if (site.written().size() > 1) {
      throw site.mismatch();
    }
    return site.host(SqlStdOperatorTable.COUNT, site.written());
  }

  /** For types that a later line would take and PostgreSQL does not. */
  @SuppressWarnings("DoNotCallSuggester")
  public static Expression refuse(CallSite site) {
    throw site.mismatch();
  }

  /** An aggregate whose value comes from the key of its WITHIN GROUP. */
  public static Expression ordered(CallSite site) {
    Expression key =
        site.clauses().stream()
            .filter(clause -> ((CallClause) clause).role() == CallClause.Role.WITHIN_GROUP)
            .map(clause -> clause.children().get(0).children().get(0))
            .findFirst()
            .orElseThrow(() -> site.invalid("needs WITHIN GROUP"));
    RelDataType type = key.dataType();
    if (site.name().equals("percentile_cont")
        && !PostgresConversions.nameOf(type).equals("interval")) {
      if (!Kind.of(type).isNumeric() && !PostgresConversions.fitsAnything(type)) {
        throw site.invalid("must be ordered by a number or an interval");
      }
      type = Kind.DOUBLE.type(site.types());
    }
    boolean many = site.operands().stream().anyMatch(operand -> Kind.of(operand) == Kind.ARRAY);
    return site.run(
        null, "", many ? site.types().factory().createArrayType(type, -1) : type, site.operands());
  }
}
