package dev.aragonite.calcite.typing;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.NlsString;

/** Reads PostgreSQL's text for an array, {@code '{1, 2}'}, which the runtime cannot convert. */
final class ArrayText {
  private ArrayText() {}

  /**
   * The array that a string spells, where it is cast to an array; otherwise the value itself.
   *
   * @throws AnalysisException if the string is not a constant, or spells no array
   */
  static Expression readIfNeeded(Expression value, RelDataType target, CalciteTyping typing) {
    if (!SqlTypeUtil.isArray(target) || !SqlTypeUtil.isCharacter(value.dataType())) {
      return value;
    } else if (value instanceof Literal literal && literal.value() instanceof NlsString text) {
      try {
        return read(SqlParserUtil.parseArrayLiteral(text.getValue()), value.origin(), typing);
      } catch (SqlParseException e) {
        throw ErrorClass.INVALID_LITERAL
            .at(value.origin(), value.prettyString() + " is not a valid array")
            .toException();
      }
    }
    throw ErrorClass.UNSUPPORTED_FEATURE
        .at(value.origin(), "Converting a string that is not a constant to an array")
        .toException();
  }

  private static Expression read(SqlNode node, Origin origin, CalciteTyping typing) {
    if (node instanceof SqlCall array) {
      List<Expression> elements =
          array.getOperandList().stream().map(element -> read(element, origin, typing)).toList();
      return typing.typer().call(origin, array.getOperator(), elements);
    }
    return SqlLiterals.read((SqlLiteral) node, origin, typing.types());
  }
}
