package dev.aragonite.calcite.syntax;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.util.Litmus;

/** An interval type where Calcite's grammar has none: of a column, a field or an element. */
public final class IntervalTypeName extends SqlTypeNameSpec {
  private final SqlIntervalQualifier units;

  public IntervalTypeName(SqlIntervalQualifier units, SqlParserPos position) {
    super(new SqlIdentifier(units.typeName().name(), position), position);
    this.units = units;
  }

  public SqlIntervalQualifier units() {
    return units;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator) {
    return validator.getTypeFactory().createSqlIntervalType(units);
  }

  @Override
  public void unparse(SqlWriter writer, int leftPrecedence, int rightPrecedence) {
    writer.keyword("INTERVAL");
    units.unparse(writer, leftPrecedence, rightPrecedence);
  }

  @Override
  public boolean equalsDeep(SqlTypeNameSpec other, Litmus litmus) {
    return other instanceof IntervalTypeName that
        ? units.equalsDeep(that.units, litmus)
        : litmus.fail("{} != {}", this, other);
  }
}
