package dev.aragonite.calcite.typing;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Stands for an operand of which an operator may know only the type. */
final class Placeholder extends SqlIdentifier {
  private final int position;
  private final RelDataType type;

  Placeholder(int position, RelDataType type) {
    super("$" + position, SqlParserPos.ZERO);
    this.position = position;
    this.type = type;
  }

  int position() {
    return position;
  }

  RelDataType type() {
    return type;
  }

  @Override
  public SqlNode clone(SqlParserPos pos) {
    return this;
  }
}
