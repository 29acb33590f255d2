package dev.aragonite.calcite.typing;

import static java.util.Objects.requireNonNull;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.NlsString;

/**
 * Reads a constant string as an array, in PostgreSQL's form {@code '{1, 2}'}, or as an interval of
 * several fields. Calcite allows these casts, but its runtime reads only a count of the last unit.
 */
final class ValueText {
  private ValueText() {}

  /**
   * The operand for a cast to the type: what the value spells, or else the value itself.
   *
   * @throws AnalysisException if a string spells no such value, or an array's is not a constant
   */
  static Expression readIfNeeded(Expression value, RelDataType target, CalciteTyping typing) {
    SqlIntervalQualifier unit = target.getIntervalQualifier();
    if ((unit == null && !SqlTypeUtil.isArray(target))
        || !SqlTypeUtil.isCharacter(value.dataType())) {
      return value;
    }
    Origin origin = value.origin();
    NlsString text = value instanceof Literal literal ? (NlsString) literal.value() : null;
    if (unit != null && (text == null || text.getValue().matches("[-+]?\\d+"))) {
      return value;
    } else if (text == null) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(origin, "Converting a string that is not a constant to " + target)
          .toException();
    }
    try {
      SqlNode spelled =
          unit == null
              ? SqlParserUtil.parseArrayLiteral(text.getValue())
              : SqlLiteral.createInterval(1, text.getValue().strip(), unit, SqlParserPos.ZERO);
      return read(spelled, origin, typing);
    } catch (SqlParseException e) {
      throw ErrorClass.INVALID_LITERAL
          .at(origin, value.prettyString() + " is not a valid array")
          .toException();
    }
  }

  private static Expression read(SqlNode node, Origin origin, CalciteTyping typing) {
    if (node instanceof SqlCall array) {
      List<Expression> elements =
          array.getOperandList().stream().map(element -> read(element, origin, typing)).toList();
      return typing.typer().call(origin, array.getOperator(), elements);
    }
    Expression value = SqlLiterals.read((SqlLiteral) node, origin, typing.types());
    if (value instanceof ErrorExpression error) {
      throw requireNonNull(error.diagnostic()).toException();
    }
    return value;
  }
}
