package dev.aragonite.calcite.parse;

import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserImplFactory;

/** A parser that keeps to the limits itself, and whose errors are diagnostics already. */
public interface DirectParser extends SqlParserImplFactory {
  /** Parses one statement, with the configuration's quotes and case. */
  SqlNode parse(String sql, SqlParser.Config config);
}
