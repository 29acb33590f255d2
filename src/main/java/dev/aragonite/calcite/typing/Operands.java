package dev.aragonite.calcite.typing;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.tree.Nodes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactoryImpl;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.IntervalSqlType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.apache.calcite.util.Util;

/**
 * Converts operands to the type that a call takes, where Calcite's operator accepts any number or
 * any value, and its code then fails or finds nothing.
 */
final class Operands {
  /** For each function that takes counts or positions, the first operand that is one. */
  private static final Map<String, Integer> FIRST_COUNT = new HashMap<>();

  private static final Set<String> JSON_READERS =
      Set.of("JSON_EXISTS", "JSON_VALUE", "JSON_QUERY", "JSON_KEYS", "JSON_LENGTH", "JSON_REMOVE");

  static {
    counts(0, "CHAR CHR SPACE");
    counts(
        1, "ARRAY_REPEAT ARRAY_SLICE LEFT LPAD REPEAT RIGHT ROUND RPAD SUBSTR SUBSTRING TRUNCATE");
    counts(2, "INSTR OVERLAY POSITION REGEXP_EXTRACT REGEXP_INSTR SPLIT_PART SUBSTRING_INDEX");
  }

  private Operands() {}

  private static void counts(int first, String functions) {
    Splitter.on(' ').split(functions).forEach(name -> FIRST_COUNT.put(name, first));
  }

  /** The operands for one of Calcite's own operators; the same list if none changes. */
  static List<Expression> converted(
      UnresolvedFunction call,
      SqlOperator operator,
      List<Expression> operands,
      CalciteTyping typing) {
    if (operator instanceof SqlUserDefinedFunction || operands.isEmpty()) {
      return operands;
    } else if (operator.getKind() == SqlKind.ITEM && operands.size() == 2) {
      return subscripted(operands.get(0), operands.get(1), operands, typing);
    } else if (operator.getKind() == SqlKind.LAG || operator.getKind() == SqlKind.LEAD) {
      return operands.size() == 3 ? withDefault(operands, typing) : operands;
    }
    RelDataType first = operands.get(0).dataType();
    if (divides(operator, operands) && LosslessTypeSystem.isOf(typing.types().factory())) {
      return Nodes.map(operands, each -> withAllFields(each, typing));
    } else if ((operator.getKind() == SqlKind.PLUS || operator.getKind() == SqlKind.MINUS)
        && (hasClock(first) || hasClock(Util.last(operands).dataType()))
        && LosslessTypeSystem.isOf(typing.types().factory())) {
      boolean seconds = operands.stream().anyMatch(each -> hasSeconds(each.dataType()));
      return Nodes.map(operands, each -> withRoom(each, seconds, typing));
    }
    if (!(operator instanceof SqlFunction) || operator.isAggregator()) {
      return operands;
    } else if (operator.getName().equals("STRING_TO_ARRAY")
        && first.getSqlTypeName() == SqlTypeName.CHAR
        && LosslessTypeSystem.isOf(typing.types().factory())) {
      // The parts have the text's type, and would be padded to it.
      Expression text =
          typing.typer().coerce(operands.get(0), typing.types().of(SqlTypeName.VARCHAR));
      return Nodes.concat(List.of(text), Util.skip(operands));
    }
    if (JSON_READERS.contains(operator.getName())
        && SqlTypeUtil.isAtomic(first)
        && !SqlTypeUtil.isCharacter(first)
        && !SqlTypeUtil.isNull(first)
        && first.getSqlTypeName() != SqlTypeName.ANY
        && first.getSqlTypeName() != SqlTypeName.UNKNOWN) {
      throw CallTyper.invalid(call, "reads JSON text, not " + first);
    }
    Integer firstCount = FIRST_COUNT.get(operator.getName());
    if (firstCount == null || firstCount >= operands.size()) {
      return operands;
    }
    List<Expression> given = Util.skip(operands, firstCount);
    // Only SUBSTRING has code for a BIGINT.
    SqlTypeName wanted =
        operator.getName().startsWith("SUBSTR") && SqlTypeUtil.isCharacter(first) && firstCount == 1
            ? SqlTypeName.BIGINT
            : SqlTypeName.INTEGER;
    List<Expression> counts = Nodes.map(given, each -> count(each, wanted, typing));
    return counts == given ? operands : Nodes.concat(operands.subList(0, firstCount), counts);
  }

  /** Whether the call may give a part of an interval's last field. */
  private static boolean divides(SqlOperator operator, List<Expression> operands) {
    boolean ofInterval =
        operands.get(0).dataType() instanceof IntervalSqlType
            || Util.last(operands).dataType() instanceof IntervalSqlType;
    return ofInterval
        && switch (operator.getKind()) {
          case DIVIDE, AVG -> true;
          case TIMES -> operands.stream().noneMatch(each -> SqlTypeUtil.isIntType(each.dataType()));
          default -> false;
        };
  }

  private static Expression withAllFields(Expression value, CalciteTyping typing) {
    if (!(value.dataType() instanceof IntervalSqlType type)) {
      return value;
    }
    SqlTypeName name = type.getSqlTypeName();
    TimeUnit last = name.isYearMonth() ? TimeUnit.MONTH : TimeUnit.SECOND;
    SqlIntervalQualifier fields =
        new SqlIntervalQualifier(name.getStartUnit(), last, SqlParserPos.ZERO);
    return name.getEndUnit() == last
        ? value
        : typing.typer().coerce(value, typing.types().factory().createSqlIntervalType(fields));
  }

  private static boolean hasClock(RelDataType type) {
    return type instanceof IntervalSqlType
        && SqlTypeName.DAY_INTERVAL_TYPES.contains(type.getSqlTypeName())
        && type.getSqlTypeName() != SqlTypeName.INTERVAL_DAY;
  }

  private static boolean hasSeconds(RelDataType type) {
    return type instanceof IntervalSqlType && type.getSqlTypeName().getEndUnit() == TimeUnit.SECOND;
  }

  /** A time plus an interval has the time's type, which needs room for the interval's fields. */
  private static Expression withRoom(Expression value, boolean seconds, CalciteTyping typing) {
    RelDataType type = value.dataType();
    if (SqlTypeUtil.isDate(type)) {
      return typing.typer().coerce(value, typing.types().of(SqlTypeName.TIMESTAMP));
    }
    return seconds
            && SqlTypeUtil.isDatetime(type)
            && type.getPrecision() < SqlTypeName.MAX_DATETIME_PRECISION
            && !RelDataTypeFactoryImpl.isJavaType(type)
        ? typing.typer().coerce(value, typing.types().of(type.getSqlTypeName()))
        : value;
  }

  private static Expression count(Expression value, SqlTypeName widest, CalciteTyping typing) {
    RelDataType type = value.dataType();
    boolean fits =
        SqlTypeUtil.isIntType(type)
            && (type.getSqlTypeName() != SqlTypeName.BIGINT || widest == SqlTypeName.BIGINT);
    return fits || !SqlTypeUtil.isNumeric(type)
        ? value
        : typing.typer().coerce(value, typing.types().of(widest));
  }

  /** A map finds a key only of its own Java class. */
  private static List<Expression> subscripted(
      Expression collection, Expression key, List<Expression> operands, CalciteTyping typing) {
    RelDataType type = collection.dataType();
    RelDataType keyType = type.getKeyType();
    if (SqlTypeUtil.isArray(type)) {
      return Nodes.map(operands, each -> count(each, SqlTypeName.INTEGER, typing));
    } else if (keyType == null
        || !SqlTypeUtil.isNumeric(keyType)
        || !SqlTypeUtil.isNumeric(key.dataType())
        || SqlTypeUtil.equalSansNullability(keyType, key.dataType())) {
      return operands;
    }
    CallTyper typer = typing.typer();
    RelDataType common = requireNonNull(typer.commonType(List.of(keyType, key.dataType())));
    RelDataType map =
        typing
            .types()
            .factory()
            .createMapType(
                typing.types().withNullability(common, keyType.isNullable()),
                requireNonNull(type.getValueType()));
    return List.of(typer.coerce(collection, map), typer.coerce(key, common));
  }

  private static List<Expression> withDefault(List<Expression> operands, CalciteTyping typing) {
    CallTyper typer = typing.typer();
    RelDataType value = operands.get(0).dataType();
    RelDataType otherwise = operands.get(2).dataType();
    RelDataType common =
        SqlTypeUtil.isCharacter(otherwise)
                && !SqlTypeUtil.isCharacter(value)
                && !SqlTypeUtil.isNull(value)
            ? value
            : typer.commonType(List.of(value, otherwise));
    if (common == null) {
      return operands;
    }
    Expression first = typer.coerce(operands.get(0), common);
    Expression last = typer.coerce(operands.get(2), common);
    return first == operands.get(0) && last == operands.get(2)
        ? operands
        : List.of(first, operands.get(1), last);
  }

  /** A value of the type NULL as that literal, for which operators find a type. */
  static Expression asNullLiteral(Expression value) {
    return value.dataType().getSqlTypeName() == SqlTypeName.NULL
            && !(value instanceof Literal
                || value instanceof CallClause
                || value instanceof SyntaxOperand)
        ? new Literal(value.origin(), null, value.dataType())
        : value;
  }
}
