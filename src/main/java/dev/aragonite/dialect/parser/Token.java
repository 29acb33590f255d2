package dev.aragonite.dialect.parser;

import dev.aragonite.tree.Origin;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * A piece of text. Lines and columns count from 1, as Calcite's do.
 *
 * @param start the offset of its first character
 * @param end the offset after its last character
 * @param endColumn the column of its last character
 */
public record Token(
    TokenKind kind, int start, int end, int line, int column, int endLine, int endColumn) {
  public Origin origin() {
    return new Origin(line, column, endLine, endColumn);
  }

  public SqlParserPos position() {
    return new SqlParserPos(line, column, endLine, endColumn);
  }
}
