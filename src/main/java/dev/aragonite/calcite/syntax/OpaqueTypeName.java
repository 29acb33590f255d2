package dev.aragonite.calcite.syntax;

import dev.aragonite.expression.OpaqueType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.util.Litmus;

/** The name of a dialect's built-in type that Calcite lacks. */
public final class OpaqueTypeName extends SqlTypeNameSpec {
  public OpaqueTypeName(String name, SqlParserPos position) {
    super(new SqlIdentifier(name, position), position);
  }

  @Override
  public RelDataType deriveType(SqlValidator validator) {
    return OpaqueType.of(getTypeName().getSimple());
  }

  @Override
  public void unparse(SqlWriter writer, int leftPrecedence, int rightPrecedence) {
    writer.keyword(getTypeName().getSimple());
  }

  @Override
  public boolean equalsDeep(SqlTypeNameSpec other, Litmus litmus) {
    return other instanceof OpaqueTypeName
        ? getTypeName().equalsDeep(other.getTypeName(), litmus)
        : litmus.fail("{} != {}", this, other);
  }
}
